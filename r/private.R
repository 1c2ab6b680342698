# Every use of torch's private API. Each is exercised by tests/testthat/test-private.R.

torch_private <- function(name) {
  asNamespace("torch")[[name]]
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

# Whether the running backward pass builds a graph. Callbacks see the grad mode of R's thread,
# not the engine's, so this reads the argument of the torch function that started the pass.
is_creating_graph <- function() {
  torch <- asNamespace("torch")
  for (i in rev(seq_len(sys.nframe()))) {
    frame <- sys.frame(i)
    if (exists("create_graph", frame, inherits = FALSE) && identical(topenv(frame), torch)) {
      return(!isFALSE(as.logical(frame$create_graph)))
    }
  }
  TRUE
}
