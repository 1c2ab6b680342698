# What the parity tests call in R, on top of testthat's helpers.

export_tensors <- function(tensors) {
  lapply(tensors, function(x) list(shape = dim(x), values = as_values(x)))
}

probe_request <- function(text) {
  request <- read_cases(text)
  withr::local_envvar(STYLEGANFIX_KERNELS = request$kernels)
  results <- probe_tensors(request$case, request$dtype, request$device, unlist(request$wanted))
  stopifnot(
    results$y$requires_grad == (length(request$wanted) > 0),
    vapply(results, function(x) x$dtype == dtype_named(request$dtype), logical(1))
  )
  results
}

error_message <- function(text) {
  case <- read_cases(text)
  tryCatch(call_case(case, make_leaves(case)), styleganfix_error = function(error) error$message)
}
