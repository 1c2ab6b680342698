# Every use of torch's private API. Each is exercised by tests/testthat/test-private.R.

found_in_torch <- new.env(parent = emptyenv())

torch_private <- function(name) {
  if (is.null(found_in_torch[[name]])) {
    found_in_torch[[name]] <- asNamespace("torch")[[name]]
  }
  found_in_torch[[name]]
}

# These read what a tensor's fields give, several times faster.
shape_of <- function(x) {
  # Sizes are doubles throughout, so that their products do not overflow.
  as.numeric(torch_private("cpp_tensor_dim")(x))
}

stride_of <- function(x, axis) {
  note_unkeyed()
  as.numeric(torch_private("cpp_torch_method_stride_self_Tensor_dim_int64_t")(x, r_axis(axis)))
}

dtype_name <- function(x) {
  dtype <- torch_private("cpp_torch_tensor_dtype")(x)
  class(dtype) <- "torch_dtype"
  torch_private("cpp_dtype_to_string")(dtype)
}

device_of <- function(x) {
  device <- torch_private("cpp_tensor_device")(x)
  class(device) <- "torch_device"
  type <- torch_private("cpp_device_type_to_string")(device)
  if (type == "cpu") type else as.character(x$device)
}

requires_grad <- function(x) {
  torch_private("cpp_tensor_requires_grad")(x)
}

is_leaf <- function(x) {
  torch_private("cpp_torch_method_is_leaf_self_Tensor")(x)
}

detached <- function(x) {
  torch_private("cpp_torch_method_detach_self_Tensor")(x)
}

is_grad_enabled <- function() {
  torch_private("cpp_autograd_is_enabled")()
}

# The dtype that autocast casts to on a type of device, or NULL where it is off.
autocast_dtype <- function(type) {
  name <- if (type == "cpu") "cpu" else if (type == "cuda") "gpu"
  if (!is.null(name) && torch_private(paste0("cpp_amp_is_autocast_", name, "_enabled"))()) {
    torch_private(paste0("cpp_amp_autocast_get_", name, "_dtype"))()
  }
}

is_autocasting <- function() {
  torch_private("cpp_amp_is_autocast_cpu_enabled")() ||
    torch_private("cpp_amp_is_autocast_gpu_enabled")()
}

convolution_binding <- paste0(
  "cpp_torch_namespace_convolution_input_Tensor_weight_Tensor_bias_Tensor_stride_IntArrayRef_",
  "padding_IntArrayRef_dilation_IntArrayRef_transposed_bool_output_padding_IntArrayRef_",
  "groups_int64_t"
)

stock_conv <- function(x, w, b, stride, padding, dilation, transposed, extra, groups) {
  extra <- extra * transposed
  convolution <- torch_private(convolution_binding)
  y <- convolution(x, w, b, stride, padding, dilation, transposed, extra, groups)
  settings <- list(stride, padding, dilation, transposed, extra, groups)
  note_step(y, convolution, list(x, w, b), settings)
}

view_of <- function(x) {
  torch_private("cpp_torch_method_alias_self_Tensor")(x)
}

# Torch never frees a hook, so this takes one that holds nothing, and wraps no closure around it.
add_hook <- function(x, hook) {
  torch_private("cpp_tensor_register_hook")(x, hook)
}

stock_grid_sample <- function(x, grid, mode, padding_mode, align_corners) {
  mode <- position_in(c("bilinear", "nearest", "bicubic"), mode)
  padding_mode <- position_in(c("zeros", "border", "reflection"), padding_mode)
  sampler <- torch_private("torch_grid_sampler")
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
  torch_private("cpp_tensor_grad_fn")(x)
}

node_name <- function(node) {
  torch_private("cpp_autograd_node_name")(node)
}

next_nodes <- function(node) {
  edges <- torch_private("cpp_autograd_node_next_edges")(node)
  nodes <- lapply(edges, torch_private("cpp_autograd_edge_function"))
  Filter(Negate(torch_private("cpp_pointer_is_null")), nodes)
}

# A node that passes a tensor on unchanged, and holds `saved` for as long as its graph does.
# `watch` gets each gradient and a reader of those. It costs a third of an `autograd_function()`.
watched <- function(x, saved, watch) {
  forward <- function(ctx, inputs) {
    torch_private("cpp_autograd_context_save_for_backward")(ctx, saved)
    list(detached(inputs[[1]]))
  }
  lambda <- torch_private("cpp_Function_lambda")
  torch_private("cpp_Function_apply")(list(x), lambda(forward), lambda(passing_on(watch)))[[1]]
}

passing_on <- function(watch) {
  force(watch)
  function(ctx, grads) {
    watch(grads[[1]], function() torch_private("cpp_autograd_context_get_saved_variables")(ctx))
    grads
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
  torch <- asNamespace("torch")
  for (i in rev(seq_len(sys.nframe()))) {
    frame <- sys.frame(i)
    if (exists("create_graph", frame, inherits = FALSE) && identical(topenv(frame), torch)) {
      create_graph <- !isFALSE(as.logical(frame$create_graph))
      inputs <- if (is_tensor(frame$inputs)) list(frame$inputs) else frame$inputs
      return(list(create_graph = create_graph, inputs = inputs, frame = frame))
    }
  }
  list(create_graph = TRUE, inputs = NULL, frame = NULL)
}
