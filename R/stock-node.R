# Hooks by which our nodes take over from stock's, once a backward pass builds a graph. Python's
# _stock_node.py is its twin.
#
# R has hooks on tensors alone. So stock's ops get views of their inputs, on which a hook sees their
# gradient and no other, and a light node on their result tells the hooks what they need.

# The result of `run` on some tensors. `take_over` gives one of its gradients our nodes.
hand_over <- function(run, tensors, take_over, settings) {
  is_wanted <- is_grad_enabled() & vapply(tensors, requires_grad, logical(1))
  if (!any(is_wanted)) {
    return(do.call(run, tensors))
  }
  views <- lapply(tensors[is_wanted], view_of)
  result <- do.call(run, c(views, tensors[!is_wanted]))
  watch <- watcher(names(tensors), names(views), take_over, settings)
  watched(result, unname(c(tensors, views)), watch)
}

watcher <- function(names, unhooked, take_over, settings) {
  # The graph holds this frame, which must hold no tensor, nor a promise of one.
  list(names, unhooked, take_over, settings)
  current <- NULL
  function(grad, read_saved) {
    collect_gradients(grad)
    pass <- running_pass()
    if (!pass$create_graph) {
      return()
    }
    saved <- read_saved()
    if (is.null(current)) {
      current <<- new.env(parent = emptyenv())
      hooks <- lapply(unhooked, replacer, current)
      Map(add_hook, saved[-seq_along(names)], hooks)
    }
    inputs <- stats::setNames(saved[seq_along(names)], names)
    current$replace <- function(name, found) {
      do.call(take_over, c(list(name, found, grad, inputs), settings))
    }
    if (!is.null(pass$frame)) withr::defer(current$replace <- NULL, envir = pass$frame)
  }
}

# Torch never frees a hook, so `current` holds something only while a pass is running.
replacer <- function(name, current) {
  list(name, current)
  function(found) {
    if (is.null(current$replace)) {
      return(found)
    }
    local_backward(found)
    current$replace(name, found)
  }
}
