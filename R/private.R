# Every use of torch's private API. Each is exercised by tests/testthat/test-private.R.

in_torch <- asNamespace("torch")

# These read what a tensor's fields give, several times faster.
shape_of <- function(x) {
  # Sizes are doubles throughout, so that their products do not overflow.
  as.numeric(in_torch$cpp_tensor_dim(x))
}

stride_of <- function(x, axis) {
  note_unkeyed()
  as.numeric(in_torch$cpp_torch_method_stride_self_Tensor_dim_int64_t(x, r_axis(axis)))
}

dtype_name <- function(x) {
  dtype <- in_torch$cpp_torch_tensor_dtype(x)
  class(dtype) <- "torch_dtype"
  in_torch$cpp_dtype_to_string(dtype)
}

device_of <- function(x) {
  device <- in_torch$cpp_tensor_device(x)
  class(device) <- "torch_device"
  type <- in_torch$cpp_device_type_to_string(device)
  if (type == "cpu") type else as.character(x$device)
}

requires_grad <- function(x) {
  in_torch$cpp_tensor_requires_grad(x)
}

# All that a plan may depend on. Every call asks this of each tensor, so it calls no helper.
facts_of <- function(x) {
  if (!inherits(x, "torch_tensor")) {
    return(list(x))
  }
  dtype <- `class<-`(in_torch$cpp_torch_tensor_dtype(x), "torch_dtype")
  device <- `class<-`(in_torch$cpp_tensor_device(x), "torch_device")
  type <- in_torch$cpp_device_type_to_string(device)
  list(
    in_torch$cpp_tensor_dim(x), in_torch$cpp_dtype_to_string(dtype),
    if (type == "cpu") type else device_of(x), in_torch$cpp_tensor_requires_grad(x)
  )
}

is_leaf <- function(x) {
  in_torch$cpp_torch_method_is_leaf_self_Tensor(x)
}

detached <- function(x) {
  in_torch$cpp_torch_method_detach_self_Tensor(x)
}

is_grad_enabled <- function() {
  in_torch$cpp_autograd_is_enabled()
}

# The dtype that autocast casts to on a type of device, or NULL where it is off.
autocast_dtype <- function(type) {
  name <- if (type == "cpu") "cpu" else if (type == "cuda") "gpu"
  if (!is.null(name) && in_torch[[paste0("cpp_amp_is_autocast_", name, "_enabled")]]()) {
    in_torch[[paste0("cpp_amp_autocast_get_", name, "_dtype")]]()
  }
}

is_autocasting <- function() {
  in_torch$cpp_amp_is_autocast_cpu_enabled() ||
    in_torch$cpp_amp_is_autocast_gpu_enabled()
}

convolution_binding <- paste0(
  "cpp_torch_namespace_convolution_input_Tensor_weight_Tensor_bias_Tensor_stride_IntArrayRef_",
  "padding_IntArrayRef_dilation_IntArrayRef_transposed_bool_output_padding_IntArrayRef_",
  "groups_int64_t"
)

stock_conv <- function(x, w, b, stride, padding, dilation, transposed, extra, groups) {
  extra <- extra * transposed
  convolution <- in_torch[[convolution_binding]]
  y <- convolution(x, w, b, stride, padding, dilation, transposed, extra, groups)
  settings <- list(stride, padding, dilation, transposed, extra, groups)
  note_step(y, convolution, list(x, w, b), settings)
}

# A layer's tensor, several times faster than by `$`. Saved layers call this, so its name must stay.
layer_tensor <- function(layer, name) {
  found <- .subset2(layer, ".__enclos_env__")$private$parameters_[[name]]
  if (is.null(found)) layer[[name]] else found
}

view_of <- function(x) {
  in_torch$cpp_torch_method_alias_self_Tensor(x)
}

# Torch never frees a hook, so this takes one that holds nothing, and wraps no closure around it.
add_hook <- function(x, hook) {
  in_torch$cpp_tensor_register_hook(x, hook)
}

stock_grid_sample <- function(x, grid, mode, padding_mode, align_corners) {
  mode <- position_in(c("bilinear", "nearest", "bicubic"), mode)
  padding_mode <- position_in(c("zeros", "border", "reflection"), padding_mode)
  sampler <- in_torch$torch_grid_sampler
  y <- sampler(x, grid, mode, padding_mode, align_corners)
  note_step(y, sampler, list(x, grid), list(mode, padding_mode, align_corners))
}

# Whether `jit_trace()` is recording.
is_tracing <- function() {
  for (call in sys.calls()) {
    if (is.symbol(call[[1]]) && call[[1]] == "cpp_trace_function") {
      return(TRUE)
    }
  }
  FALSE
}

# The graph node that made a tensor. It is valid for as long as something else holds that node.
node_of <- function(x) {
  in_torch$cpp_tensor_grad_fn(x)
}

node_name <- function(node) {
  in_torch$cpp_autograd_node_name(node)
}

next_nodes <- function(node) {
  edges <- in_torch$cpp_autograd_node_next_edges(node)
  nodes <- lapply(edges, in_torch$cpp_autograd_edge_function)
  Filter(Negate(in_torch$cpp_pointer_is_null), nodes)
}

# What `autograd_function(forward, backward)` does with these named arguments, for one result.
# It makes the same node sooner, since its contexts are not R6 objects.
light_node <- function(forward, backward, args) {
  is_input <- vapply(args, function(x) is_tensor(x) && requires_grad(x), logical(1))
  kept <- new.env(parent = emptyenv())
  run <- function(pointer, inputs) {
    save_for_backward <- function(...) {
      values <- list(...)
      is_saved <- vapply(values, is_tensor, logical(1))
      in_torch$cpp_autograd_context_save_for_backward(pointer, values[is_saved])
      kept$names <- names(values)[is_saved]
      kept$others <- values[!is_saved]
    }
    list(do.call(forward, c(list(list(save_for_backward = save_for_backward)), args)))
  }
  back <- light_backward(backward, names(args)[is_input], kept)
  lambda <- in_torch$cpp_Function_lambda
  in_torch$cpp_Function_apply(args[is_input], lambda(run), lambda(back))[[1]]
}

light_backward <- function(backward, inputs, kept) {
  # The graph holds this frame, which must hold no tensor, nor a promise of one.
  list(backward, inputs, kept)
  function(pointer, grads) {
    ctx <- new.env(parent = emptyenv())
    read <- in_torch$cpp_autograd_context_get_saved_variables
    delayedAssign(
      "saved_variables", c(stats::setNames(read(pointer), kept$names), kept$others),
      assign.env = ctx
    )
    backward(ctx, grads[[1]])[inputs]
  }
}

# A graph node holds its inputs, and they hold their own nodes. Each garbage collection would
# free one link of that chain. The node needs only what `forward` saved.
release_inputs <- function(ctx) {
  held <- ctx$.__enclos_env__$private$.env
  held$variables <- NULL
  held$other <- NULL
}

# The running backward pass: whether it builds a graph, the `inputs` that it is limited to, and
# the `frame` that started it. Callbacks are told none of this, so it is read from that frame.
running_pass <- function() {
  for (i in rev(seq_len(sys.nframe()))) {
    frame <- sys.frame(i)
    if (exists("create_graph", frame, inherits = FALSE) && identical(topenv(frame), in_torch)) {
      create_graph <- !isFALSE(as.logical(frame$create_graph))
      inputs <- if (is_tensor(frame$inputs)) list(frame$inputs) else frame$inputs
      return(list(create_graph = create_graph, inputs = inputs, frame = frame))
    }
  }
  list(create_graph = TRUE, inputs = NULL, frame = NULL)
}
