# Which node a call takes, and that every order is right on either.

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

parameter <- function(...) torch::nn_parameter(random(...))

is_ours <- function(y) grepl("Lantern", node_name(node_of(y)))

layers <- list(
  uneven = function(x, w, b) conv1d_gradfix(x, w, b, stride = 2, padding = 1, groups = 2),
  transposed = function(x, w, b) conv_transpose1d_gradfix(x, w, b, 2, 0, 1, groups = 2),
  in_place = function(x, w, b) conv1d_gradfix(x, w, b, groups = 2)$tanh_()
)

for (name in names(layers)) {
  test_that(paste("order 5 with a parameter weight is that of our nodes:", name), {
    skip_without_backend()
    torch::torch_manual_seed(1)
    args <- list(random(1, 2, 4), parameter(2, 1, 3), random(2))
    found <- derivative(layers[[name]], args, 5)
    withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
    Map(expect_close, found, derivative(layers[[name]], args, 5))
  })
}

test_that("the node depends on the call alone", {
  skip_without_backend()
  w <- parameter(8, 8, 3, 3)
  for (is_tracked in c(TRUE, FALSE, TRUE)) {
    x <- conv2d_gradfix(random(1, 3, 4, 4, requires_grad = is_tracked), parameter(8, 3, 1, 1))
    expect_false(is_ours(conv2d_gradfix(x, w)))
    expect_true(is_ours(conv2d_gradfix(x, parameter(8, 1, 3, 3)$detach(), groups = 8)))
  }
})

test_that("no size decides whether an input may be edited in place", {
  skip_without_backend()
  for (size in c(4, 2^19)) {
    edit_after <- function(w, ...) {
      x <- random(1, 2, size) * 1
      y <- conv1d_gradfix(x, w, ...)
      x$mul_(2)
      y$sum()$backward()
    }
    expect_error(edit_after(parameter(2, 2, 3), stride = 2, padding = 1), "inplace")
    expect_error(edit_after(parameter(2, 1, 3), groups = 2), "inplace")
    expect_no_error(edit_after(random(2, 1, 3, requires_grad = FALSE), groups = 2))
  }
})

test_that("ordinary training registers no hook, and a block takes its own away", {
  skip_without_backend()
  layer <- nn_conv2d_gradfix(2, 2, 3)
  x <- random(1, 2, 6, 6)$to(dtype = torch::torch_float32())
  hooks <- 0
  real <- list(add = add_hook, remove = remove_hook)
  counting <- function(f, change) {
    function(w, ...) {
      hooks <<- hooks + change * identical(w, layer$weight)
      f(w, ...)
    }
  }
  local_mocked_bindings(add_hook = counting(real$add, 1), remove_hook = counting(real$remove, -1))
  for (i in 1:2) {
    penalty(conv2d_gradfix(layer(x), layer$weight * 2), x)$backward()
    expect_identical(hooks, 0)
    with_no_weight_gradients(expect_identical(hooks, 1))
  }
})

test_that("a weight that is a chunk of a parameter trains, in and out of blocks", {
  skip_without_backend()
  p <- parameter(4, 2, 3, 3)
  x <- random(1, 2, 5, 5)
  optimiser <- torch::optim_sgd(list(p), 1e-3)
  losses <- vapply(1:45, function(i) {
    optimiser$zero_grad()
    loss <- conv2d_gradfix(x, p$chunk(2)[[1]])$square()$mean()
    loss$backward()
    optimiser$step()
    with_no_weight_gradients(loss$item())
  }, numeric(1))
  expect_true(all(diff(losses) < 0))
})

test_that("a penalty on a weight's gradient runs in a block", {
  skip_without_backend()
  for (groups in c(1, 2, 64)) {
    for (w in list(parameter(64, 64 / groups, 3), random(64, 64 / groups, 3))) {
      x <- random(1, 64, 6)
      loss <- function(conv) penalty(conv(x, w, NULL, 2, 1, 1, groups), w)
      with_no_weight_gradients(loss(conv1d_gradfix)$backward())
      expect_true(torch::is_undefined_tensor(w$grad))
      expect_close(x$grad, torch::autograd_grad(loss(torch::nnf_conv1d), x)[[1]])
    }
  }
})

test_that("a graph keeps none of R's tensors alive", {
  skip_without_backend()
  freed <- 0
  note <- function(tensor) freed <<- freed + 1
  step <- function() {
    x <- random(1, 2, 4)
    computed <- list(x * 2, random(2, 1, 3) * 2)
    lapply(computed, reg.finalizer, note)
    penalty(layers$uneven(computed[[1]], computed[[2]], NULL), x)
  }
  loss <- step()
  gc()
  expect_identical(freed, 2)
  expect_no_error(loss$backward())
})

test_that("a repeated call is not checked or planned again, and gives the same bits", {
  skip_without_backend()
  for (w in list(random(2, 1, 3), parameter(2, 1, 3))) {
    args <- list(random(1, 2, 6), w, random(2))
    forget_plans()
    first <- derivative(layers$uneven, args, 2)
    local({
      local_mocked_bindings(plan_conv = stop, make_plan = stop)
      found <- derivative(layers$uneven, args, 2)
      expect_identical(lapply(found, as_values), lapply(first, as_values))
    })
    expect_error(layers$uneven(args[[1]], to_float32(w), NULL), "`weight`")
  }
})
