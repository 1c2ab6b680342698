# Which rows of the kernel tables may run, and how they are run. Python's _kernels.py is its twin.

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

# R has no batched or subclassed tensors, and no dispatch modes.
is_plain <- function(...) {
  TRUE
}

# The name of the row to run, or "auto".
kernel_choice <- function(...) {
  choice <- Sys.getenv("STYLEGANFIX_KERNELS")
  if (choice == "") {
    return("auto")
  }
  known <- c("auto", "portable", kernel_rows)
  if (!choice %in% known) {
    refuse("`STYLEGANFIX_KERNELS` must be one of ", listed(known), ", not ", describe(choice), ".")
  }
  choice
}

# The same for a kernel of all gradients, which nothing may differentiate.
joint_choice <- function(...) {
  if (is_grad_enabled()) "portable" else kernel_choice()
}

# The same for a row that stock autograd records.
node_choice <- function() {
  kernel_choice()
}

# R has no transforms, no forward mode and no saved-tensor hooks.
can_hand_over <- function() {
  TRUE
}

inputs <- new.env(parent = emptyenv())
inputs$is_tracked <- FALSE

# Whether the latest network's input needs a gradient, as in a penalty. Only speed depends on this.
expects_second_order <- function() {
  inputs$is_tracked
}

# Take a leaf as the start of a network, and give that answer.
note_input <- function(x) {
  if (is_tensor(x) && is_leaf(x) && is_grad_enabled()) {
    inputs$is_tracked <- requires_grad(x)
  }
  inputs$is_tracked
}
