has_weight_gradient <- function() {
  w <- random(2, 2, 3, 3)
  conv2d_gradfix(random(1, 2, 4, 4), w)$sum()$backward()
  !torch::is_undefined_tensor(w$grad)
}

for (choice in c("portable", "stock_node")) {
  test_that(paste("a block drops only the weight gradient, read during backward, on", choice), {
    skip_without_backend()
    withr::local_envvar(STYLEGANFIX_KERNELS = choice)
    for (op in list(conv2d_gradfix, conv_transpose2d_gradfix)) {
      args <- list(random(1, 2, 4, 4), torch::nn_parameter(random(2, 2, 3, 3)), random(2))
      y <- do.call(op, args)
      loss <- y$sum() + with_no_weight_gradients(penalty(y, args[[1]]))
      all <- torch::autograd_grad(loss, args, retain_graph = TRUE)
      with_no_weight_gradients(loss$backward(retain_graph = TRUE))
      expect_true(torch::is_undefined_tensor(args[[2]]$grad))
      expect_close(args[[1]]$grad, all[[1]])
      expect_close(args[[3]]$grad, all[[3]])
      (loss + args[[2]]$sum())$backward(retain_graph = TRUE)
      with_no_weight_gradients(loss$backward())
      expect_close(args[[2]]$grad, all[[2]] + 1)
    }
  })

  test_that(paste("Adam leaves a weight alone after a backward pass in a block, on", choice), {
    skip_without_backend()
    withr::local_envvar(STYLEGANFIX_KERNELS = choice)
    for (is_cast in c(FALSE, TRUE)) {
      layer <- nn_conv2d_gradfix(2, 2, 3)
      optimiser <- torch::optim_adam(layer$parameters, weight_decay = 0.1)
      before <- lapply(layer$parameters, as_values)
      x <- torch::torch_randn(1, 2, 4, 4)
      y <- torch::with_autocast(layer(x), device_type = "cpu", enabled = is_cast)
      with_no_weight_gradients(y$sum()$backward())
      optimiser$step()
      expect_identical(as_values(layer$weight), before$weight)
      expect_true(all(as_values(layer$bias) != before$bias))
    }
  })

  test_that(paste("what autograd_grad() returns in a block is exact, on", choice), {
    skip_without_backend()
    withr::local_envvar(STYLEGANFIX_KERNELS = choice)
    args <- list(random(1, 2, 4, 4), random(2, 2, 3, 3), random(2), random(1))
    loss <- function(conv) {
      weight <- args[[2]] * args[[3]]$view(c(1, 2, 1, 1)) * args[[4]]
      (conv(args[[1]], weight) / weight$square()$sum())$square()$sum()
    }
    for (asked in list(2, 3, 4, c(1, 3))) {
      found <- with_no_weight_gradients(torch::autograd_grad(loss(conv2d_gradfix), args[asked]))
      Map(expect_close, found, torch::autograd_grad(loss(torch::nnf_conv2d), args[asked]))
    }
  })
}

test_that("our node runs no weight kernel in a block", {
  skip_without_backend()
  withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
  seen <- kernels_run_by(with_no_weight_gradients(has_weight_gradient()))
  expect_identical(seen, c("conv_on_portable", "conv_dx_on_portable"))
})

test_that("our node skips what autograd_grad() was not asked for, and nothing else", {
  skip_without_backend()
  withr::local_envvar(STYLEGANFIX_KERNELS = "stock")
  x <- random(1, 2, 4, 4)
  w <- random(2, 2, 3, 3)
  grid <- random(1, 3, 3, 2)
  kernels <- function(y, inputs) {
    force(y)
    kernels_run_by(torch::autograd_grad(y$sum(), inputs))
  }
  expect_identical(kernels(conv2d_gradfix(x, w), x), "conv_dx_on_portable")
  expect_identical(kernels(conv2d_gradfix(x, w * 0.1), x), "conv_dx_on_portable")
  expect_identical(kernels(conv2d_gradfix(x, w), w), "conv_dw_on_portable")
  expect_identical(kernels(conv2d_gradfix(x, w), list(x, w)), "conv_grads_on_stock")
  expect_identical(kernels(grid_sample_gradfix(x, grid), grid), "dot_on_stock")

  # The style reaches the layer only through its weight, and the layer's own input is asked for.
  style <- random(1)
  hidden <- x * 2
  for (wanted in list(style, hidden)) {
    found <- lapply(list(conv2d_gradfix, torch::nnf_conv2d), function(conv) {
      torch::autograd_grad(conv(hidden, w * style)$square()$sum(), wanted, retain_graph = TRUE)[[1]]
    })
    expect_close(found[[1]], found[[2]])
  }

  # A tensor that becomes a leaf after the call still leads to what it was made from.
  y <- conv2d_gradfix(hidden, w)$sum()
  hidden$detach_()
  expected <- torch::autograd_grad(torch::nnf_conv2d(x * 2, w)$sum(), x)
  expect_close(torch::autograd_grad(y, x)[[1]], expected[[1]])
})

test_that("blocks nest, and end with their scope", {
  skip_without_backend()
  scoped <- function() {
    local_no_weight_gradients()
    with_no_weight_gradients(expect_false(has_weight_gradient()))
    has_weight_gradient()
  }
  expect_false(scoped())
  expect_true(has_weight_gradient())
})

test_that("the switch is restored after an error or an interrupt", {
  expect_error(with_no_weight_gradients(stop("inside")), "inside")
  expect_false(weight_gradients_disabled())
  inside <- tryCatch(with_no_weight_gradients(rlang::interrupt()), interrupt = function(e) "caught")
  expect_identical(inside, "caught")
  expect_false(weight_gradients_disabled())
})

test_that("the option and styleganr's variables take effect", {
  skip_without_backend()
  x <- random(1, 2, 4, 4)
  w <- random(2, 2, 3, 3)
  grid <- random(1, 2, 2, 2)
  withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
  is_custom <- function(y) grepl("Lantern", node_name(node_of(y)))
  kinds <- function() c(is_custom(conv2d_gradfix(x, w)), is_custom(grid_sample_gradfix(x, grid)))
  expect_true(all(kinds()))
  expect_false(any(withr::with_options(list(styleganfix.enabled = FALSE), kinds())))
  expect_false(any(withr::with_envvar(c(STYLEGAN_GRADFIX_ENABLED = "0"), kinds())))
  expect_true(all(withr::with_envvar(c(STYLEGAN_GRADFIX_ENABLED = "TRUE"), kinds())))
  withr::local_envvar(STYLEGAN_WEIGHT_GRADIENTS_DISABLED = "1")
  expect_false(has_weight_gradient())
  withr::local_envvar(STYLEGAN_GRADFIX_ENABLED = "off")
  expect_error(kinds(), "STYLEGAN_GRADFIX_ENABLED", class = "styleganfix_error")
})

test_that("a block is not troubled by weights that R is about to free", {
  skip_without_backend()
  x <- random(1, 2, 4, 4)
  kept <- torch::nn_parameter(random(2, 2, 3, 3))
  # This collects them, and leaves their finalizers to run a little later.
  drop_weights <- function() {
    for (i in 1:3) conv2d_gradfix(x, torch::nn_parameter(random(2, 2, 3, 3)))
    gctorture(TRUE)
    c(i, i)
    gctorture(FALSE)
  }
  for (round in 1:10) {
    loss <- conv2d_gradfix(x, kept)$sum()
    drop_weights()
    with_no_weight_gradients({
      loss$backward(retain_graph = TRUE)
      drop_weights()
      loss$backward()
      drop_weights()
    })
    expect_true(torch::is_undefined_tensor(kept$grad))
  }
})
