# What every generated `autograd_function()` shares. Python's _autograd.py is its twin.

script <- new.env(parent = emptyenv())

# Whether autograd records an op on these tensors. A custom function would do so even inside
# `with_no_grad()`.
is_recorded <- function(...) {
  if (is_grad_enabled()) {
    for (x in list(...)) {
      if (!is.null(x) && x$requires_grad) {
        return(TRUE)
      }
    }
  }
  FALSE
}

# Run one of the generated kernels, outside autograd and in the dtypes that it is given.
run_script <- function(name, ...) {
  if (is.null(script[[name]])) {
    if (is.null(script$unit)) {
      path <- system.file("kernels.torchscript", package = "styleganfix", mustWork = TRUE)
      script$unit <- torch::jit_compile(paste0(readLines(path), "\n", collapse = ""))
    }
    script[[name]] <- do.call("$", list(script$unit, name))
  }
  if (is_grad_enabled()) {
    on.exit(torch::autograd_set_grad_mode(TRUE))
    torch::autograd_set_grad_mode(FALSE)
  }
  if (is_autocasting()) {
    for (type in c("cpu", "cuda")) {
      torch::local_autocast(type, enabled = FALSE)
    }
  }
  script[[name]](...)
}

# Give a `backward` callback the grad mode of its backward pass, until it returns.
local_backward <- function(grad, env = parent.frame()) {
  collect_gradients(grad)
  if (is_creating_graph()) torch::local_enable_grad(env) else torch::local_no_grad(env)
}

garbage <- new.env(parent = emptyenv())
garbage$values <- 0
most_garbage <- 2^22

# A gradient that passes through R stays allocated until a garbage collection, where stock's is
# freed at once. A minor collection costs less than mapping this much fresh memory. On a GPU it
# would not, and there torch's own allocator asks for one when it runs short.
collect_gradients <- function(grad) {
  if (garbage$values > most_garbage) {
    garbage$values <- 0
    if (device_of(grad) == "cpu") gc(full = FALSE)
  }
  garbage$values <- garbage$values + prod(dim(grad))
}
