# What every generated graph node shares. Python's _autograd.py is its twin.

# Whether autograd records an op on these tensors. A custom function would do so even inside
# `with_no_grad()`.
is_tracked <- function(...) {
  if (is_grad_enabled()) {
    for (x in list(...)) {
      if (!is.null(x) && requires_grad(x)) {
        return(TRUE)
      }
    }
  }
  FALSE
}

# Run a primitive with its graph node. A named row gets torch's own `autograd_function()`.
apply_node <- function(forward, backward, args) {
  if (kernel_choice() == "auto") {
    return(light_node(forward, backward, args))
  }
  do.call(torch::autograd_function(forward, backward), args)
}

# Evaluate a kernel outside autograd and in the dtypes that it is given, unless its result is known.
run_kernel <- function(code, name) {
  if (!is.null(known$values[[name]])) {
    return(detached(known$values[[name]]))
  }
  if (is_grad_enabled()) {
    on.exit(torch::autograd_set_grad_mode(TRUE))
    torch::autograd_set_grad_mode(FALSE)
  }
  local_no_autocast()
  code
}

known <- new.env(parent = emptyenv())

# Take these values as the results of the kernels with these names, until the caller returns.
local_known <- function(names, values, env = parent.frame()) {
  withr::defer(known$values <- NULL, envir = env)
  known$values <- stats::setNames(values, names)
}

local_no_autocast <- function(env = parent.frame()) {
  for (type in if (is_autocasting()) c("cpu", "cuda")) {
    torch::local_autocast(type, enabled = FALSE, .env = env)
  }
}

# Give a `backward` callback the grad mode of its backward pass, until it returns.
local_backward <- function(grad, env = parent.frame()) {
  collect_gradients(grad)
  local_no_autocast(env)
  pass <- running_pass()
  if (pass$create_graph != is_grad_enabled()) {
    withr::defer(torch::autograd_set_grad_mode(!pass$create_graph), envir = env)
    torch::autograd_set_grad_mode(pass$create_graph)
  }
  pass
}

# Whether this backward pass through a node, or an earlier one, built a graph.
follows_graph <- function(passes, pass) {
  passes$has_graph <- pass$create_graph || isTRUE(passes$has_graph)
  passes$has_graph
}

garbage <- new.env(parent = emptyenv())
garbage$values <- 0
most_garbage <- 2^23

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
