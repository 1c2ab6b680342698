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

stock_convolution <- function(...) {
  torch_private("torch_convolution")(...)
}

stock_grid_sampler <- function(...) {
  torch_private("torch_grid_sampler")(...)
}

# A graph node holds its inputs, and they hold their own nodes. Each garbage collection would
# free one link of that chain. The node needs only what `forward` saved.
release_inputs <- function(ctx) {
  held <- ctx$.__enclos_env__$private$.env
  held$variables <- NULL
  held$other <- NULL
}

# Whether the running backward pass builds a graph, and the `inputs` of an `autograd_grad()`.
# Callbacks are told neither, so this reads the arguments of the function that started the pass.
running_pass <- function() {
  torch <- asNamespace("torch")
  for (i in rev(seq_len(sys.nframe()))) {
    frame <- sys.frame(i)
    if (exists("create_graph", frame, inherits = FALSE) && identical(topenv(frame), torch)) {
      is_partial <- identical(sys.function(i), torch$cpp_autograd_grad)
      return(list(
        create_graph = !isFALSE(as.logical(frame$create_graph)),
        inputs = if (is_partial) frame$inputs
      ))
    }
  }
  list(create_graph = TRUE, inputs = NULL)
}
