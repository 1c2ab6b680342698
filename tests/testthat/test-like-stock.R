# Comparisons with stock: tracing, layouts, values that are not finite, and large calls.

test_that("a traced model trains and takes another batch size, also after jit_save()", {
  skip_without_backend()
  net <- torch::nn_module(
    initialize = function() {
      self$down <- nn_conv2d_gradfix(2, 8, 3, stride = 2, padding = 1)
      self$up <- nn_conv_transpose2d_gradfix(8, 8, 3, stride = 2, output_padding = 1, groups = 8)
    },
    forward = function(x, grid) {
      grid_sample_gradfix(self$up(self$down(x)), grid)
    }
  )()
  inputs <- function(n) list(torch::torch_randn(n, 2, 6, 6), torch::torch_rand(n, 3, 3, 2))
  traced <- do.call(torch::jit_trace, c(net, inputs(2)))
  path <- withr::local_tempfile()
  torch::jit_save(traced, path)
  args <- inputs(3)
  results <- function(model) {
    y <- do.call(model, args)
    c(y, torch::autograd_grad(y$square()$sum(), unname(model$parameters)))
  }
  for (model in list(traced, torch::jit_load(path))) {
    Map(expect_close, results(model), results(net), 1e-5)
  }
})

test_that("layers take every padding that the functions take", {
  skip_without_backend()
  x <- torch::torch_randn(1, 2, 6, 6)
  expect_equal(dim(nn_conv2d_gradfix(2, 2, 3, 2, padding = "same_upper")(x)), c(1, 2, 3, 3))
  expect_equal(dim(nn_conv_transpose2d_gradfix(2, 2, 3, 2, padding = "same")(x)), c(1, 2, 12, 12))
})

# The value and both gradients, for the gradient `seed` of the value.
first_order <- function(op, tensors, seed, dtype = torch::torch_float32()) {
  args <- lapply(tensors, function(x) x$to(dtype = dtype)$detach()$requires_grad_())
  y <- do.call(op, args)
  c(y, torch::autograd_grad(y, args, seed(y)$to(dtype = dtype)))
}

test_that("a grid that is not a number gives NaN where stock does", {
  skip_without_backend()
  tensors <- list(torch::torch_randn(2, 2, 4, 4), torch::torch_rand(2, 3, 3, 2))
  tensors[[2]][1, , , ] <- NaN
  found <- lapply(list(grid_sample_gradfix, torch::nnf_grid_sample), function(op) {
    sample <- function(x, grid) op(x, grid, "bilinear", "zeros", FALSE)
    lapply(first_order(sample, tensors, identity), function(x) is.nan(as_values(x)))
  })
  expect_true(any(found[[1]][[1]]))
  expect_identical(found[[1]], found[[2]])
})

test_that("our node's gradients have stock's strides", {
  skip_without_backend()
  withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
  as_last <- function(x) laid_out(x, list(layout = "channels_last"))
  for (lay in list(c(identity, identity), c(as_last, identity), c(identity, as_last))) {
    tensors <- list(lay[[1]](random(2, 3, 8, 8)), lay[[2]](random(4, 3, 2, 2)))
    found <- lapply(list(conv2d_gradfix, torch::nnf_conv2d), function(op) {
      lapply(first_order(op, tensors, as_last), function(x) vapply(1:4, x$stride, numeric(1)))
    })
    expect_identical(found[[1]], found[[2]])
  }
})

large_calls <- list(
  depthwise = list("conv2d", list(padding = 2, groups = 3), c(8, 3, 224, 224), c(3, 1, 5, 5)),
  depthwise = list("conv3d", list(groups = 2), c(1, 2, 96, 96, 96), c(2, 1, 3, 3, 3)),
  shares = list("grid_sample", list("bilinear", "zeros", TRUE), c(1, 16, 9, 9), c(1, 300, 300, 2))
)

for (i in seq_along(large_calls)) {
  test_that(paste("large call", i, "takes its kernel, within three times stock's error"), {
    skip_without_backend()
    skip_if_not(has_x86_onednn(), "the kernels are chosen only on x86 oneDNN")
    skip_if(thread_count() == 1 && names(large_calls)[[i]] == "shares", "it needs two threads")
    about <- large_calls[[i]]
    torch::torch_manual_seed(i)
    tensors <- lapply(about[3:4], function(shape) (torch::torch_rand(shape) * 4096)$ceil() / 4096)
    run <- function(op, ...) {
      seed <- function(y) torch::torch_full_like(y, 0.3)
      first_order(function(a, b) do.call(op, c(a, b, about[[2]])), tensors, seed, ...)
    }
    stock <- getExportedValue("torch", paste0("nnf_", about[[1]]))
    ran <- kernels_run_by(found <- run(paste0(about[[1]], "_gradfix")))
    expect_true(any(endsWith(ran, names(large_calls)[[i]])))
    size <- function(x) x$square()$sum()$sqrt()$item()
    Map(function(ours, theirs, exact) {
      expect_lte(size(ours - exact), max(3 * size(theirs - exact), 1e-6 * size(exact)))
    }, found, run(stock), run(stock, torch::torch_float64()))
  })
}
