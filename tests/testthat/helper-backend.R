# With STYLEGANFIX_REQUIRE_R set, a missing backend is a failure.
skip_without_backend <- function() {
  if (!torch::torch_is_installed()) {
    reason <- "torch for R has no native backend"
    if (nzchar(Sys.getenv("STYLEGANFIX_REQUIRE_R"))) stop(reason) else testthat::skip(reason)
  }
}

devices <- function() {
  c("cpu", if (torch::cuda_is_available()) "cuda")
}

random <- function(..., requires_grad = TRUE) {
  torch::torch_randn(..., dtype = torch::torch_float64(), requires_grad = requires_grad)
}

expect_close <- function(found, expected, tolerance = 1e-9) {
  testthat::expect_equal(dim(found), dim(expected))
  testthat::expect_equal(as_values(found), as_values(expected), tolerance = tolerance)
}

# The squared norm of the gradient of `y`'s squared norm.
penalty <- function(y, x) {
  torch::autograd_grad(y$square()$sum(), x, create_graph = TRUE)[[1]]$square()$sum()
}
