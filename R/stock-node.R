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
  forward <- function(ctx, y) {
    do.call(ctx$save_for_backward, c(tensors, views))
    detached(y)
  }
  light_node(forward, watcher(length(tensors), take_over, settings), list(y = result))
}

# The node's `backward`. It has saved `count` tensors, and then the views.
watcher <- function(count, take_over, settings) {
  # The graph holds this frame, which must hold no tensor, nor a promise of one.
  list(count, take_over, settings)
  current <- NULL
  function(ctx, grad) {
    collect_gradients(grad)
    pass <- running_pass()
    if (pass$create_graph) {
      inputs <- ctx$saved_variables[seq_len(count)]
      if (is.null(current)) {
        current <<- new.env(parent = emptyenv())
        views <- ctx$saved_variables[-seq_len(count)]
        Map(add_hook, views, lapply(names(views), replacer, current))
      }
      current$replace <- function(name, found) {
        do.call(take_over, c(list(name, found, grad, inputs), settings))
      }
      if (!is.null(pass$frame)) withr::defer(current$replace <- NULL, envir = pass$frame)
    } else if (!is.null(current)) {
      current$replace <- NULL
    }
    list(y = grad)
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
