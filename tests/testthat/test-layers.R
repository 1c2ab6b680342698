layers <- list(
  nn_conv1d = list(stride = 2, padding = 2, padding_mode = "circular"),
  nn_conv2d = list(padding = 1, dilation = c(1, 2), groups = 2, padding_mode = "reflect"),
  nn_conv3d = list(padding = "valid", bias = FALSE),
  nn_conv_transpose1d = list(stride = 3),
  nn_conv_transpose2d = list(stride = 2, padding = 1, groups = 2, dilation = 2),
  nn_conv_transpose3d = list(stride = c(1, 2, 2))
)

for (name in names(layers)) {
  test_that(paste(name, "is stock's in weights, values and penalty"), {
    skip_without_backend()
    make <- function(package, export) {
      torch::torch_manual_seed(1)
      do.call(getExportedValue(package, export), c(list(4, 2, 2), layers[[name]]))
    }
    stock <- make("torch", name)
    ours <- make("styleganfix", paste0(name, "_gradfix"))
    expect_equal(lapply(ours$state_dict(), as_values), lapply(stock$state_dict(), as_values))
    stock$reset_parameters()
    ours$load_state_dict(stock$state_dict())
    x <- torch::torch_randn(c(2, 4, rep(5, length(stock$kernel_size))), requires_grad = TRUE)
    path <- withr::local_tempfile()
    torch::torch_save(ours, path)
    expected <- torch::autograd_grad(penalty(stock(x), x), stock$weight)[[1]]
    twins <- list(ours, ours$clone(deep = TRUE), torch::torch_load(path), convert_gradfix(stock))
    for (twin in twins) {
      expect_s3_class(twin, paste0(name, "_gradfix"))
      expect_close(twin(x), stock(x), 1e-5)
      expect_close(torch::autograd_grad(penalty(twin(x), x), twin$weight)[[1]], expected, 1e-5)
    }
  })
}

test_that("a transposed layer takes an output size, with dilation", {
  skip_without_backend()
  layer <- nn_conv_transpose2d_gradfix(2, 2, 3, stride = 2, dilation = 2)
  x <- torch::torch_randn(1, 2, 4, 4)
  expect_equal(dim(layer(x, output_size = c(11, 12))), c(1, 2, 11, 12))
  expect_equal(dim(layer(x, output_size = c(1, 2, 12, 11))), c(1, 2, 12, 11))
})

test_that("the sampler layer passes its modes on", {
  skip_without_backend()
  x <- random(1, 2, 4, 4)
  grid <- random(1, 3, 3, 2)
  layer <- nn_grid_sample_gradfix("nearest", "border", TRUE)
  expect_close(layer(x, grid), torch::nnf_grid_sample(x, grid, "nearest", "border", TRUE))
})

test_that("conversion keeps parameters, ties, hooks, random numbers and the optimiser", {
  skip_without_backend()
  make <- function() {
    torch::torch_manual_seed(1)
    shared <- torch::nn_conv2d(2, 2, 3, padding = 1)
    last <- torch::nn_conv_transpose2d(2, 2, 3)
    last$weight <- shared$weight
    torch::nn_sequential(shared, torch::nn_tanh(), torch::nn_sequential(shared, last))$eval()
  }
  models <- list(ours = make(), stock = make())
  optimisers <- lapply(models, function(model) torch::optim_sgd(model$parameters, 0.01))
  before <- models$ours$parameters
  hooked <- FALSE
  before[[1]]$register_hook(function(grad) hooked <<- TRUE)
  state <- torch::torch_get_rng_state()
  convert_gradfix(models$ours)
  expect_true(torch::torch_equal(torch::torch_get_rng_state(), state))
  expect_identical(models$ours$parameters, before)
  expect_s3_class(models$ours[[3]][[2]], "nn_conv_transpose2d_gradfix")
  expect_identical(attr(models$ours[[1]], "module"), attr(models$ours[[3]][[1]], "module"))
  expect_false(models$ours[[1]]$training)
  x <- torch::torch_randn(1, 2, 5, 5, requires_grad = TRUE)
  for (name in names(models)) {
    penalty(models[[name]](x), x)$backward()
    optimisers[[name]]$step()
  }
  expect_true(hooked)
  expect_close(models$ours(x), models$stock(x), 1e-5)
  expect_error(convert_gradfix(list()), "`model` must be a module", class = "styleganfix_error")
})
