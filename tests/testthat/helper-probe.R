# Runs a shared case in R. tests/support/probe.py does the same in Python.

dtype_named <- function(name) {
  getExportedValue("torch", paste0("torch_", name))()
}

as_tensor <- function(values, shape, dtype, device) {
  x <- torch::torch_tensor(as.numeric(values), dtype = torch::torch_float64())
  x$reshape(shape)$to(dtype = dtype, device = device)
}

as_values <- function(x) {
  if (x$numel() == 0) {
    return(numeric())
  }
  as.numeric(x$detach()$cpu()$to(dtype = torch::torch_float64())$flatten()$contiguous())
}

make_leaves <- function(case, dtype = "float32", device = "cpu", wanted = character()) {
  leaves <- list()
  for (name in tensor_names(case)) {
    about <- utils::modifyList(list(dtype = dtype, device = device), case$args[[name]])
    values <- fill_values(about, length(leaves) + 1)
    leaf <- as_tensor(values, real_shape(about), dtype_named(about$dtype), about$device)
    leaves[[name]] <- leaf$requires_grad_(name %in% wanted)
  }
  leaves
}

laid_out <- function(leaf, about) {
  x <- if (isTRUE(about$complex)) torch::torch_view_as_complex(leaf) else leaf
  switch(if (is.null(about$layout)) "plain" else about$layout,
    plain = x,
    channels_last = torch::torch_movedim(torch::torch_movedim(x, 2, -1)$contiguous(), -1, 2),
    gapped = torch::torch_stack(list(x, x), -1)$unbind(-1)[[1]]
  )
}

call_case <- function(case, leaves) {
  args <- case$args
  for (name in names(leaves)) {
    args[[name]] <- laid_out(leaves[[name]], args[[name]])
  }
  for (name in intersect(unlist(case$axes), names(Filter(is.numeric, args)))) {
    args[[name]] <- args[[name]] + (args[[name]] >= 0)
  }
  do.call(getExportedValue("styleganfix", paste0(case$call, "_gradfix")), args)
}

weighted <- function(x, order, position) {
  (x * as_tensor(direction(x$numel(), order, position), dim(x), x$dtype, x$device))$sum()
}

gradients <- function(loss, leaves, create_graph) {
  # The added term gives every leaf a gradient, if only of zeros.
  for (leaf in leaves) {
    loss <- loss + leaf$flatten()$narrow(1, 1, 0)$sum()
  }
  torch::autograd_grad(loss, unname(leaves), retain_graph = TRUE, create_graph = create_graph)
}

probe_tensors <- function(case, dtype, device = "cpu", wanted = tensor_names(case)) {
  leaves <- make_leaves(case, dtype, device, wanted)
  y <- call_case(case, leaves)
  if (torch::torch_is_complex(y)) {
    y <- torch::torch_view_as_real(y)
  }
  results <- list(y = y)
  loss <- weighted(y * y, 0, 0)
  for (order in if (length(wanted) > 0) 1:3) {
    results[paste(wanted, order, "last")] <- gradients(loss, leaves[wanted], FALSE)
    found <- gradients(loss, leaves[wanted], TRUE)
    results[paste(wanted, order)] <- found
    loss <- Reduce(`+`, Map(weighted, found, order, seq_along(found)))
  }
  results
}

forget_plans <- function() {
  plans <- asNamespace("styleganfix")$plans
  rm(list = names(plans), envir = plans)
}

# The names, such as `conv_on_depthwise`, of the table's kernels that some code runs.
kernels_run_by <- function(code) {
  seen <- character()
  package <- asNamespace("styleganfix")
  names <- grep("^[a-z_]+_on_[a-z_]+$", setdiff(ls(package), "is_on_cpu"), value = TRUE)
  noting <- lapply(stats::setNames(nm = names), function(name) {
    real <- package[[name]]
    function(...) {
      seen <<- c(seen, name)
      real(...)
    }
  })
  withr::defer(forget_plans())
  forget_plans()
  testthat::local_mocked_bindings(!!!noting, .package = "styleganfix")
  force(code)
  seen
}
