# Which kernels may run, and how they are run. Python's kernels.py is its twin.

script <- new.env(parent = emptyenv())

# Run one of the generated TorchScript kernels, which are compiled on first use.
run_script <- function(name, ...) {
  if (is.null(script[[name]])) {
    if (is.null(script$unit)) {
      path <- system.file("kernels.torchscript", package = "styleganfix", mustWork = TRUE)
      script$unit <- torch::jit_compile(paste0(readLines(path), "\n", collapse = ""))
    }
    script[[name]] <- do.call("$", list(script$unit, name))
  }
  script[[name]](...)
}

script_int <- function(value) {
  torch::jit_scalar(as.integer(value))
}

script_float <- function(value) {
  torch::jit_scalar(as.double(value))
}

has_x86_onednn <- function() {
  R.version$arch == "x86_64" && torch::backends_mkldnn_is_available()
}

# Whether only stock's ops will do.
is_watched <- function(...) {
  !is_enabled() || is_tracing()
}

is_exporting <- function() {
  is_tracing()
}

is_jit_tracing <- is_exporting

# R has no batched or subclassed tensors, and no dispatch modes.
is_plain <- function(...) {
  TRUE
}

# The name of the kernel to run, or "auto".
kernel_choice <- function(...) {
  choice <- Sys.getenv("STYLEGANFIX_KERNELS")
  if (choice == "") {
    return("auto")
  }
  known <- c("auto", "portable", kernel_names)
  if (!choice %in% known) {
    refuse("`STYLEGANFIX_KERNELS` must be one of ", listed(known), ", not ", describe(choice), ".")
  }
  choice
}

# R has no tensors that only some kernels can take.
joint_choice <- kernel_choice
node_choice <- kernel_choice

# One of our graph nodes costs about a millisecond here.
has_slow_nodes <- function() {
  TRUE
}
