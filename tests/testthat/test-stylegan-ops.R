layers <- function(x, b, f) {
  x <- upsample2d_gradfix(bias_act_gradfix(x, b, act = "lrelu", clamp = 2), f)
  x <- filtered_lrelu_gradfix(x, f, f, b, up = 2, down = 2, padding = 3, clamp = 1)
  bias_act_gradfix(upfirdn2d_gradfix(x, f, up = 2, down = 3), act = "swish")
}

test_that("a traced graph has stock's ops, with their gradients and a free batch", {
  skip_without_backend()
  f <- setup_filter_gradfix(c(1, 3, 3, 1))
  b <- torch::torch_randn(3)
  traced <- torch::jit_trace(layers, torch::torch_randn(2, 3, 5, 5), b, f)
  x <- torch::torch_randn(4, 3, 5, 5, requires_grad = TRUE)
  results <- function(model) {
    y <- model(x, b, f)
    c(y, torch::autograd_grad(penalty(y, x), x))
  }
  Map(expect_close, results(traced), results(layers), 1e-4)
})

test_that("many pieces give the portable result, in the layout of the image", {
  skip_without_backend()
  f <- setup_filter_gradfix(1:8)
  b <- torch::torch_randn(18)
  x <- torch::torch_randn(1, 18, 130, 40, requires_grad = TRUE)
  results <- function(choice) {
    withr::local_envvar(STYLEGANFIX_KERNELS = choice)
    y <- filtered_lrelu_gradfix(upsample2d_gradfix(x, f), f, f, b, up = 2, down = 2, slope = 1)
    c(y, torch::autograd_grad(y$square()$sum(), x))
  }
  ran <- kernels_run_by(found <- results("pieces"))
  expect_setequal(ran, c("fir_on_pieces", "leak_on_pieces", "leak_gate_on_pieces"))
  Map(expect_close, found, results("portable"), 1e-5)
  last <- laid_out(torch::torch_randn(2, 18, 5, 5), list(layout = "channels_last"))
  expect_true(torch::torch_movedim(layers(last, b, f), 2, -1)$is_contiguous())
})

test_that("autocast changes nothing", {
  skip_without_backend()
  args <- list(torch::torch_randn(2, 3, 5, 5), torch::torch_randn(3), setup_filter_gradfix(1:4))
  found <- torch::with_autocast(do.call(layers, args), device_type = "cpu")
  expect_close(found, do.call(layers, args), 0)
})

test_that("a bias runs along the second axis unless `dim`, which counts from 1, says otherwise", {
  skip_without_backend()
  x <- torch::torch_zeros(2, 2)
  b <- torch::torch_tensor(c(1, 2))
  expect_equal(as_values(bias_act_gradfix(x, b)), c(1, 2, 1, 2))
  expect_equal(as_values(bias_act_gradfix(x, b, dim = 1)), c(1, 1, 2, 2))
})

test_that("setup_filter takes R's vectors and matrices", {
  skip_without_backend()
  taps <- rbind(1:3, 4:6)
  expect_equal(as.array(setup_filter_gradfix(taps, normalize = FALSE)), taps)
  expect_equal(as.array(setup_filter_gradfix(c(1, 3))), rbind(c(1, 3), c(3, 9)) / 16)
  expect_equal(dim(setup_filter_gradfix(NULL)), c(1, 1))
  for (type in c("meta", "cpu")) {
    expect_identical(setup_filter_gradfix(1:8, torch::torch_device(type))$device$type, type)
  }
})

test_that("a traced resampling takes an image of another size", {
  skip_without_backend()
  f <- torch::torch_randn(4, 4)
  resample <- function(x) upfirdn2d_gradfix(x, f, c(3, 2), c(2, 3), c(-2, 5, 4, -1))
  traced <- torch::jit_trace(resample, torch::torch_randn(1, 3, 9, 8))
  x <- torch::torch_randn(2, 3, 12, 7)
  expect_close(traced(x), resample(x), 1e-5)
})

test_that("a traced spline refuses an image of another size", {
  skip_without_backend()
  solve <- function(x) spline_coefficients_gradfix(x)
  traced <- torch::jit_trace(solve, torch::torch_randn(1, 1, 4))
  x <- torch::torch_randn(2, 1, 4)
  expect_close(traced(x), solve(x), 1e-5)
  expect_error(traced(torch::torch_randn(1, 1, 7)), "unflatten")
})

test_that("a traced strided \"same\" padding is right at another size, or refuses it", {
  skip_without_backend()
  w <- torch::torch_randn(1, 1, 4, 4)
  layer <- function(x) conv2d_gradfix(x, w, stride = c(2, 3), padding = "same_upper")
  traced <- torch::jit_trace(layer, torch::torch_randn(1, 1, 4, 5))
  x <- torch::torch_randn(2, 1, 8, 11)
  expect_close(traced(x), layer(x), 1e-5)
  expect_error(traced(torch::torch_randn(1, 1, 4, 6)), "is invalid for input|unflatten")
})

test_that("a large filtered_lrelu takes a few planes at a time, with the portable result", {
  skip_without_backend()
  b <- torch::torch_randn(3)
  x <- torch::torch_randn(1, 3, 430, 430, requires_grad = TRUE)
  results <- function(choice) {
    withr::local_envvar(STYLEGANFIX_KERNELS = choice)
    y <- filtered_lrelu_gradfix(x, b = b, up = 4, down = 4, clamp = 9)
    c(y, torch::autograd_grad(y$square()$sum(), x))
  }
  ran <- kernels_run_by(found <- results("planes"))
  expect_setequal(ran, c("leak_on_planes", "leak_gate_on_planes"))
  Map(expect_close, found, results("portable"), 1e-6)
})
