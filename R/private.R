# Every use of torch's private API. Each is exercised by tests/testthat/test-private.R.

in_torch <- asNamespace("torch")

# These read what a tensor's fields give, several times faster.
shape_of <- function(x) {
  # Sizes are doubles throughout, so that their products do not overflow.
  as.numeric(in_torch$cpp_tensor_dim(x))
}

stride_of <- function(x, axis) {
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

# All that a plan may depend on. Every call asks this of each tensor, so it calls few helpers.
facts_of <- function(x, with_layout = FALSE) {
  if (!inherits(x, "torch_tensor")) {
    return(list(x))
  }
  dtype <- `class<-`(in_torch$cpp_torch_tensor_dtype(x), "torch_dtype")
  shape <- in_torch$cpp_tensor_dim(x)
  facts <- list(shape, in_torch$cpp_dtype_to_string(dtype), device_of(x))
  if (!with_layout) {
    return(facts)
  }
  stride <- in_torch$cpp_torch_method_stride_self_Tensor_dim_int64_t
  list(facts, lapply(seq_along(shape), stride, self = x), requires_grad(x))
}

is_leaf <- function(x) {
  in_torch$cpp_torch_method_is_leaf_self_Tensor(x)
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

is_autocasting <- function(...) {
  in_torch$cpp_amp_is_autocast_cpu_enabled() ||
    in_torch$cpp_amp_is_autocast_gpu_enabled()
}

# Torch never frees a hook, and the public method wraps a closure around it that holds the tensor.
add_hook <- function(x, hook) {
  in_torch$cpp_tensor_register_hook(x, hook)
}

remove_hook <- function(x, place) {
  in_torch$cpp_tensor_remove_hook(x, place)
}

# `nnf_grid_sample()` has no bicubic mode.
stock_grid_sample <- function(x, grid, mode, padding_mode, align_corners) {
  mode <- position_in(c("bilinear", "nearest", "bicubic"), mode)
  padding_mode <- position_in(c("zeros", "border", "reflection"), padding_mode)
  in_torch$torch_grid_sampler(x, grid, mode, padding_mode, align_corners)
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
