is_custom <- function(y) {
  grepl("Lantern", utils::capture.output(y$grad_fn$print()))
}

# R gives zeros for a gradient that is not computed.
has_weight_gradient <- function() {
  w <- random(2, 2, 3, 3)
  conv2d_gradfix(random(1, 2, 4, 4), w)$sum()$backward()
  any(as_values(w$grad) != 0)
}

test_that("a block drops only the weight gradient, and is read during backward", {
  skip_without_backend()
  for (op in list(conv2d_gradfix, conv_transpose2d_gradfix)) {
    args <- list(random(1, 2, 4, 4), random(2, 2, 3, 3), random(2))
    loss <- with_no_weight_gradients(do.call(op, args)$square()$sum())
    all <- torch::autograd_grad(loss, args, retain_graph = TRUE)
    some <- with_no_weight_gradients(torch::autograd_grad(loss, args))
    expect_true(any(as_values(all[[2]]) != 0))
    expect_close(some[[2]], all[[2]] * 0)
    expect_close(some[[1]], all[[1]])
    expect_close(some[[3]], all[[3]])
  }
})

kernels_run_by <- function(code) {
  real <- run_script
  seen <- character()
  testthat::local_mocked_bindings(run_script = function(name, ...) {
    seen <<- c(seen, name)
    real(name, ...)
  })
  force(code)
  seen
}

test_that("a block runs no weight kernel", {
  skip_without_backend()
  seen <- kernels_run_by(with_no_weight_gradients(has_weight_gradient()))
  expect_identical(seen, c("conv_kernel", "conv_dx_kernel"))
})

test_that("autograd_grad() skips the leaves that it was not asked for, and no others", {
  skip_without_backend()
  x <- random(1, 2, 4, 4)
  w <- random(2, 2, 3, 3)
  grid <- random(1, 3, 3, 2)
  kernels <- function(y, inputs) {
    force(y)
    kernels_run_by(torch::autograd_grad(y$sum(), inputs))
  }
  expect_identical(kernels(conv2d_gradfix(x, w), x), "conv_dx_kernel")
  expect_identical(kernels(conv2d_gradfix(x, w), w), "conv_dw_kernel")
  expect_identical(kernels(conv2d_gradfix(x, w), list(x, w)), "conv_joint")
  expect_identical(kernels(grid_sample_gradfix(x, grid), grid), "dot_kernel")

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
