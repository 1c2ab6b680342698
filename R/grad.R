# A form of `autograd_grad()` that cannot hang.
#
# Torch's own does not mark a backward pass as running. If an engine thread then asks R for a
# garbage collection, as CUDA's allocator does when it runs short, it waits for ever. `$backward()`
# does set that mark, so the call is made from inside one, on a graph of a single node.

autograd_grad_gradfix <- function(outputs, inputs, grad_outputs = NULL,
                                  retain_graph = create_graph, create_graph = FALSE,
                                  allow_unused = FALSE) {
  outputs <- read_tensors(outputs, "outputs")
  inputs <- read_tensors(inputs, "inputs")
  seeds <- if (!is.null(grad_outputs)) read_tensors(grad_outputs, "grad_outputs")
  inside_backward(function() {
    torch::autograd_grad(outputs, inputs, seeds, retain_graph, create_graph, allow_unused)
  })
}

inside_backward <- function(f) {
  outcome <- NULL
  node <- torch::autograd_function(
    function(ctx, x) {
      release_inputs(ctx)
      x$detach()
    },
    function(ctx, grad) {
      outcome <<- tryCatch(f(), error = identity)
      list(x = grad)
    }
  )
  # The node's callbacks outlive this call, and must not keep the caller's tensors.
  on.exit(f <- outcome <- NULL)
  start <- torch::torch_zeros(1, device = "cpu", requires_grad = TRUE)
  suspendInterrupts(torch::with_enable_grad(node(start))$backward())
  if (inherits(outcome, "error")) stop(outcome) else outcome
}

read_tensors <- function(value, name) {
  tensors <- if (is_tensor(value)) list(value) else value
  if (!is.list(tensors) || length(tensors) == 0 || !all(vapply(tensors, is_tensor, logical(1)))) {
    refuse("`", name, "` must be a tensor or a list of tensors, not ", describe(value), ".")
  }
  unname(tensors)
}
