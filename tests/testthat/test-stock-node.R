# Stock's own node takes plain steps on a CPU, and every order is still right.

# The derivatives of one order, after a plain pass and a spare one through each graph on the way.
derivative <- function(op, args, order) {
  loss <- do.call(op, args)$sin()$sum()
  wanted <- Filter(requires_grad, args)
  for (i in seq_len(order)) {
    for (create_graph in c(TRUE, FALSE, TRUE)) {
      slopes <- torch::autograd_grad(loss, wanted, NULL, TRUE, create_graph)
    }
    loss <- Reduce(`+`, lapply(slopes, function(slope) (slope * slope$detach()$cos())$sum())) / 100
  }
  slopes
}

handed_over <- list(
  uneven = function(x, w, b) conv1d_gradfix(x, w, b, stride = 2, padding = 1, groups = 8),
  transposed = function(x, w, b) conv_transpose1d_gradfix(x, w, b, 2, 0, 1, groups = 8),
  in_place = function(x, w, b) conv1d_gradfix(x, w, b, groups = 8)$tanh_()
)

for (name in names(handed_over)) {
  test_that(paste("order 5 after a hand-over is that of our nodes:", name), {
    skip_without_backend()
    torch::torch_manual_seed(1)
    args <- list(random(1, 8, 4), random(8, 1, 3), random(8))
    op <- handed_over[[name]]
    expect_identical(kernels_run_by(y <- do.call(op, args)), "conv_on_stock_node")
    made <- if (name == "in_place") next_nodes(node_of(y))[[1]] else node_of(y)
    expect_match(node_name(made), "Lantern")
    found <- derivative(op, args, 5)
    withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
    Map(expect_close, found, derivative(op, args, 5))
  })
}

test_that("a plain step runs none of our kernels, and a penalty computes nothing twice", {
  skip_without_backend()
  x <- random(1, 8, 6, 6)
  blur <- function() conv2d_gradfix(x, random(8, 1, 3, 3, requires_grad = FALSE), groups = 8)
  plain <- kernels_run_by(grid_sample_gradfix(blur(), random(1, 2, 2, 2))$sum()$backward())
  expect_setequal(plain, c("conv_on_stock_node", "gather_on_stock_node"))
  expect_identical(kernels_run_by(loss <- penalty(blur(), x)), "conv_on_stock_node")
  expect_identical(kernels_run_by(loss$backward()), "conv_on_stock_node")
})

test_that("a small blur hands over only after an input that needs a gradient", {
  skip_without_backend()
  ends_on_stocks <- function(x) {
    x <- conv2d_gradfix(x, random(8, 3, 1, 1))
    y <- conv2d_gradfix(x, random(8, 1, 3, 3, requires_grad = FALSE), groups = 8)
    node_name(node_of(y)) == "ConvolutionBackward0"
  }
  for (is_penalty in c(TRUE, FALSE, TRUE)) {
    expect_identical(ends_on_stocks(random(1, 3, 4, 4, requires_grad = is_penalty)), !is_penalty)
  }
})

test_that("a block reaches a weight that was handed over", {
  skip_without_backend()
  for (create_graph in c(FALSE, TRUE)) {
    x <- random(1, 8, 4)
    w <- random(8, 1, 3)
    y <- handed_over$uneven(x, w, NULL)$square()$sum()
    if (create_graph) y <- penalty(y, x)
    with_no_weight_gradients(y$backward())
    expect_true(torch::is_undefined_tensor(w$grad))
    expect_false(torch::is_undefined_tensor(x$grad))
  }
})

test_that("a hand-over keeps none of R's tensors alive", {
  skip_without_backend()
  freed <- FALSE
  note <- function(tensor) freed <<- TRUE
  step <- function() {
    x <- random(1, 8, 4)
    y <- x * 2
    reg.finalizer(y, note)
    penalty(handed_over$uneven(y, random(8, 1, 3), NULL), x)
  }
  loss <- step()
  hook_views()
  gc()
  expect_true(freed)
  expect_no_error(loss$backward())
})

test_that("a repeated call is not checked again, and gives the same bits", {
  skip_without_backend()
  checked <- 0
  real <- read_conv
  local_mocked_bindings(read_conv = function(...) {
    checked <<- checked + 1
    real(...)
  })
  # The calls are plain, padded to an even stride, and handed over.
  for (settings in list(c(1, 1), c(2, 1), c(2, 8))) {
    args <- list(random(1, 8, 6), random(8, 8 / settings[[2]], 3), random(8))
    op <- function(x, w, b) conv1d_gradfix(x, w, b, settings[[1]], 1, groups = settings[[2]])
    rm(list = names(plans), envir = plans)
    first <- derivative(op, args, 2)
    checked <- 0
    expect_identical(lapply(derivative(op, args, 2), as_values), lapply(first, as_values))
    expect_identical(checked, 0)
    expect_error(op(args[[1]], to_float32(args[[2]]), NULL), "`weight`")
    with_no_weight_gradients(do.call(op, args)$sum()$backward())
    expect_true(torch::is_undefined_tensor(args[[2]]$grad))
  }
})

test_that("a verdict on values is not remembered", {
  skip_without_backend()
  x <- random(1, 1, 4, 4)
  grid <- random(1, 2, 2, 2)
  asked <- 0
  real <- is_finite
  local_mocked_bindings(is_finite = function(x) {
    asked <<- asked + 1
    real(x)
  })
  for (i in 1:3) grid_sample_gradfix(x, grid, padding_mode = "border")
  expect_identical(asked, 3)
})
