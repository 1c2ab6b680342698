# A form of `autograd_grad()` that cannot hang.
#
# Torch's own does not mark a backward pass as running. If an engine thread then asks R for a
# garbage collection, as CUDA's allocator does when it runs short, it waits for ever.

autograd_grad_gradfix <- function(outputs, inputs, grad_outputs = NULL,
                                  retain_graph = create_graph, create_graph = FALSE,
                                  allow_unused = FALSE) {
  outputs <- read_tensors(outputs, "outputs")
  inputs <- read_tensors(inputs, "inputs")
  seeds <- if (!is.null(grad_outputs)) read_tensors(grad_outputs, "grad_outputs")
  if (!is.null(seeds) && length(seeds) != length(outputs)) {
    refuse("`grad_outputs` has ", length(seeds), " tensors, but `outputs` has ", length(outputs), ".")
  }
  set_gradients <- function(values) Map(function(x, value) x$set_grad_(value), inputs, values)
  # Torch warns about reading the gradient of a computed tensor that does not keep one.
  lapply(Filter(Negate(is_leaf), inputs), function(x) x$retain_grad())
  before <- lapply(inputs, function(x) x$grad)
  on.exit(set_gradients(before))
  set_gradients(list(no_gradient()))
  for (i in seq_along(outputs)) {
    outputs[[i]]$backward(
      gradient = if (is.null(seeds)) list() else seeds[[i]],
      retain_graph = retain_graph || i < length(outputs),
      create_graph = create_graph,
      inputs = inputs
    )
  }
  found <- lapply(inputs, function(x) x$grad)
  unused <- which(vapply(found, torch::is_undefined_tensor, logical(1)))
  if (length(unused) > 0 && !allow_unused) {
    refuse("`outputs` do not depend on tensor ", unused[[1]], " of `inputs`. Set `allow_unused`.")
  }
  found
}

read_tensors <- function(value, name) {
  tensors <- if (is_tensor(value)) list(value) else value
  if (!is.list(tensors) || length(tensors) == 0 || !all(vapply(tensors, is_tensor, logical(1)))) {
    refuse("`", name, "` must be a tensor or a list of tensors, not ", describe(value), ".")
  }
  unname(tensors)
}
