# With STYLEGANFIX_REQUIRE_R set, a missing backend is a failure.
skip_without_backend <- function() {
  if (!torch::torch_is_installed()) {
    reason <- "torch for R has no native backend"
    if (nzchar(Sys.getenv("STYLEGANFIX_REQUIRE_R"))) stop(reason) else testthat::skip(reason)
  }
}

# torch 0.13 has no half-precision kernels on a CPU, and its 3-D sampler breaks ties differently.
torch_can_run <- function(case, dtype = "float32") {
  is_tie <- identical(case$args$mode, "nearest") && length(case$args$input$shape) == 5
  utils::packageVersion("torch") >= "0.14.0" || !(is_tie || endsWith(dtype, "16"))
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
