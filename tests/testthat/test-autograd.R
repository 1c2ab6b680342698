ops <- list(
  conv = list(conv2d_gradfix, c(2, 2, 5, 5), c(2, 2, 3, 3)),
  transposed = list(conv_transpose2d_gradfix, c(2, 2, 3, 3), c(2, 2, 3, 3)),
  sampler = list(grid_sample_gradfix, c(2, 2, 4, 4), c(2, 3, 3, 2))
)

# Check a derivative along a random direction, then call itself on that derivative.
expect_differences <- function(f, xs, order) {
  steps <- lapply(xs, function(x) torch::torch_randn_like(x))
  slope <- function(xs) {
    found <- torch::autograd_grad(f(xs), xs, create_graph = TRUE)
    Reduce(`+`, Map(function(g, step) (g * step)$sum(), found, steps))
  }
  moved <- function(h) f(Map(function(x, step) x + h * step, xs, steps))$item()
  testthat::expect_equal(slope(xs)$item(), (moved(1e-6) - moved(-1e-6)) / 2e-6, tolerance = 1e-5)
  if (order > 1) expect_differences(slope, xs, order - 1)
}

for (name in names(ops)) {
  op <- ops[[name]][[1]]
  arguments <- function() lapply(ops[[name]][-1], random)

  test_that(paste(name, "matches finite differences to order 4"), {
    skip_without_backend()
    torch::torch_manual_seed(1)
    expect_differences(function(xs) (do.call(op, xs) / 4)$sin()$sum(), arguments(), 4)
  })

  test_that(paste(name, "follows the grad mode, in forward and in backward"), {
    skip_without_backend()
    args <- arguments()
    expect_false(torch::with_no_grad(do.call(op, args))$requires_grad)
    loss <- do.call(op, args)$square()$sum()
    slope <- torch::with_no_grad(torch::autograd_grad(loss, args, create_graph = TRUE))
    expect_true(slope[[1]]$requires_grad)
    expect_false(torch::autograd_grad(loss, args)[[1]]$requires_grad)
    expect_true((args[[1]] * 2)$requires_grad)
  })

  test_that(paste(name, "allows in-place edits of its output"), {
    skip_without_backend()
    args <- arguments()
    expect_close(
      torch::autograd_grad(do.call(op, args)$relu_()$sum(), args)[[2]],
      torch::autograd_grad(do.call(op, args)$relu()$sum(), args)[[2]]
    )
  })
}

test_that("an uneven stride has order 5, where stock raises an error", {
  skip_without_backend()
  torch::torch_manual_seed(1)
  loss <- function(xs) (conv1d_gradfix(xs[[1]], xs[[2]], stride = 2, padding = 1) / 4)$sin()$sum()
  expect_differences(loss, list(random(1, 1, 6), random(1, 1, 3)), 5)
})

test_that("a fixed filter does not keep the input on our node", {
  skip_without_backend()
  withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
  x <- random(1, 2, 4, 4) * 1
  y <- conv2d_gradfix(x, random(2, 2, 3, 3, requires_grad = FALSE))
  x$mul_(2)
  expect_no_error(y$sum()$backward())
})

test_that("autocast gives stock's dtypes, with backward inside and outside the block", {
  skip_without_backend()
  x <- torch::torch_randn(2, 2, 5, 5, requires_grad = TRUE)
  w <- torch::torch_randn(3, 2, 3, 3, requires_grad = TRUE)
  results <- function(op, inside) {
    y <- torch::with_autocast(op(x, w), device_type = "cpu")
    torch::local_autocast("cpu", enabled = inside)
    c(y, torch::autograd_grad(penalty(y$to(dtype = x$dtype), x), list(x, w)))
  }
  for (inside in c(FALSE, TRUE)) {
    Map(function(found, expected) {
      expect_true(found$dtype == expected$dtype)
      expect_close(found, expected, 0.02)
    }, results(conv2d_gradfix, inside), results(torch::nnf_conv2d, inside))
  }
  exact <- torch::autograd_grad(penalty(conv2d_gradfix(x, w), x), w)[[1]]
  y <- conv2d_gradfix(x, w)
  torch::local_autocast("cpu")
  expect_close(torch::autograd_grad(penalty(y, x), w)[[1]], exact, 1e-6)
  half <- x$to(dtype = autocast_dtype("cpu"))
  expect_true(grid_sample_gradfix(half, torch::torch_rand(2, 1, 1, 2))$dtype == x$dtype)
})

test_that("an identity grid takes stock's side at second order", {
  skip_without_backend()
  for (size in c(3, 7, 10, 23)) {
    x <- torch::torch_randn(1, 1, size, size)
    grid <- torch::nnf_affine_grid(torch::torch_eye(2, 3)$unsqueeze(1), dim(x), FALSE)
    grid$requires_grad_()
    seed <- torch::torch_ones_like(x)$requires_grad_()
    step <- torch::torch_randn_like(grid)
    y <- torch::nnf_grid_sample(x, grid, "bilinear", "zeros", FALSE)
    stock <- torch::autograd_grad(y, grid, seed)[[1]]
    slope <- torch::autograd_grad(grid_sample_gradfix(x, grid), grid, seed, create_graph = TRUE)
    found <- torch::autograd_grad(slope, seed, step)[[1]]
    expect_close(found$squeeze(2), (stock * step)$sum(4), 1e-4)
  }
})

test_that("the process stays usable after an error or an interrupt in backward", {
  skip_without_backend()
  withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
  x <- random(1, 2, 4, 4)
  w <- random(2, 2, 3, 3)
  step <- function() autograd_grad_gradfix(penalty(conv2d_gradfix(x, w), x), w)[[1]]
  expected <- step()
  for (trouble in list(function() stop("in backward"), rlang::interrupt)) {
    outcome <- local({
      usual <- wanted
      local_mocked_bindings(wanted = function(...) {
        trouble()
        usual(...)
      })
      # An interrupt waits for the pass to end, and then for R to look for one.
      tryCatch(
        for (i in 1:100) step(),
        error = function(e) "stopped", interrupt = function(e) "stopped"
      )
    })
    expect_identical(outcome, "stopped")
    expect_close(step(), expected)
  }
})

test_that("autograd_grad_gradfix() gives torch's results, and touches no tensor's gradient", {
  skip_without_backend()
  x <- random(3)
  hidden <- x$sin()
  outputs <- list((hidden * x)$sum(), hidden)
  args <- list(outputs, list(x, hidden), list(random(1)$sum(), random(3)), create_graph = TRUE)
  found <- torch::with_no_grad(do.call(autograd_grad_gradfix, args))
  Map(expect_close, found, do.call(torch::autograd_grad, args))
  expect_true(found[[1]]$requires_grad && torch::is_undefined_tensor(x$grad))
  expect_error(autograd_grad_gradfix(x$sum(), random(1)), "not have been used")
  expect_error(autograd_grad_gradfix(x$sum(), 1), "`inputs` must be", class = "styleganfix_error")
})

test_that("autograd_grad_gradfix() reports a failed allocation, where torch's own hangs", {
  skip_without_backend()
  x <- torch::torch_ones(1, requires_grad = TRUE)
  expect_error(autograd_grad_gradfix(x$expand(c(2^23, 2^23))[1, 1], x), "allocate")
})
