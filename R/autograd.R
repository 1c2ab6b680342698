# What every generated `autograd_function()` shares. Python's _autograd.py is its twin.

script <- new.env(parent = emptyenv())

# Whether autograd records an op on these tensors. A custom function would do so even inside
# `with_no_grad()`.
is_recorded <- function(...) {
  if (is_grad_enabled()) {
    for (x in list(...)) {
      if (!is.null(x) && requires_grad(x)) {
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
  pass <- running_pass()
  if (pass$create_graph != is_grad_enabled()) {
    withr::defer(torch::autograd_set_grad_mode(!pass$create_graph), envir = env)
    torch::autograd_set_grad_mode(pass$create_graph)
  }
  pass
}

# The shape of each tensor that is a leaf, and NULL for the others.
leaf_shapes <- function(...) {
  lapply(list(...), function(x) if (!is.null(x) && is_leaf(x)) shape_of(x))
}

# Which inputs of a node have a gradient that this pass may use. It has no use for that of a leaf
# that it was not asked for. Shapes decide that, since two R objects can stand for one tensor.
wanted <- function(ctx, leaves, pass) {
  needs <- ctx$needs_input_grad
  asked <- lapply(pass$inputs, shape_of)
  for (name in if (length(asked) > 0) names(leaves)) {
    shape <- leaves[[name]]
    if (!is.null(shape) && is.na(Position(function(each) identical(each, shape), asked))) {
      needs[[name]] <- FALSE
    }
  }
  needs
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
  garbage$values <- garbage$values + prod(shape_of(grad))
}
