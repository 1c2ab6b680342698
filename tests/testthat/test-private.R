test_that("grad mode and autocast are read correctly", {
  skip_without_backend()
  expect_identical(c(is_grad_enabled(), torch::with_no_grad(is_grad_enabled())), c(TRUE, FALSE))
  expect_false(is_autocasting())
  expect_null(autocast_dtype("cpu"))
  torch::local_autocast("cpu")
  expect_true(is_autocasting())
  expect_identical(as.character(autocast_dtype("cpu")), "BFloat16")
})

test_that("the quick readers agree with a tensor's fields", {
  skip_without_backend()
  leaf <- random(2, 3)
  meta <- torch::torch_empty(4, device = "meta")
  for (x in list(leaf, leaf * 2, torch::torch_tensor(1L), leaf$sum(), meta)) {
    expect_identical(shape_of(x), as.numeric(dim(x)))
    expect_identical(dtype_name(x), as.character(x$dtype))
    expect_identical(device_of(x), as.character(x$device))
    expect_identical(c(requires_grad(x), is_leaf(x)), c(x$requires_grad, x$is_leaf))
    facts <- list(shape_of(x), dtype_name(x), device_of(x))
    strides <- lapply(seq_along(dim(x)), function(axis) x$stride(axis))
    expect_equal(facts_of(x, TRUE), list(facts, strides, x$requires_grad))
  }
  expect_identical(c(stride_of(leaf, 0), stride_of(leaf, -1)), c(3, 1))
})

test_that("the unexported sampler is torch's own", {
  skip_without_backend()
  x <- random(1, 2, 4, 4)
  w <- random(1, 2, 2, 2)
  expected <- torch::nnf_grid_sample(x, w, "nearest", "reflection", TRUE)
  expect_close(stock_grid_sample(x, w, "nearest", "reflection", TRUE), expected)
})

test_that("a node lets go of its inputs, and its backward knows about create_graph", {
  skip_without_backend()
  seen <- logical()
  node <- torch::autograd_function(
    function(ctx, x, other) {
      release_inputs(ctx)
      x$detach() * 2
    },
    function(ctx, grad) {
      seen <<- c(seen, running_pass()$create_graph)
      list(x = grad * 2)
    }
  )
  freed <- FALSE
  note <- function(env) freed <<- TRUE
  x <- random(1)
  witness <- new.env()
  reg.finalizer(witness, note)
  y <- do.call(node, list(x, witness))
  rm(witness)
  gc()
  expect_true(freed)
  for (create_graph in c(TRUE, FALSE)) {
    seen <- logical()
    torch::autograd_grad(y, x, retain_graph = TRUE, create_graph = create_graph)
    torch::autograd_backward(y, retain_graph = TRUE, create_graph = create_graph)
    y$backward(retain_graph = TRUE, create_graph = create_graph)
    expect_identical(seen, rep(create_graph, 3))
  }
})

test_that("a node's history can be read", {
  skip_without_backend()
  y <- random(2)$sin() * random(2, requires_grad = FALSE)
  expect_identical(node_name(node_of(y)), "MulBackward0")
  expect_identical(lapply(next_nodes(node_of(y)), node_name), list("SinBackward0"))
})

test_that("a hook runs until it is removed", {
  skip_without_backend()
  x <- random(1)
  place <- add_hook(x, function(grad) grad * 10)
  (x * 1)$backward()
  remove_hook(x, place)
  (x * 1)$backward()
  expect_equal(x$grad$item(), 11)
})

test_that("tracing is recognised", {
  skip_without_backend()
  seen <- is_tracing()
  ask <- function(x) {
    seen <<- c(seen, is_tracing())
    x$sin()
  }
  torch::jit_trace(ask, torch::torch_ones(1))
  expect_identical(seen, c(FALSE, TRUE))
})
