# When Ctrl-C has to wait. tests/product/test_r_endurance.py sends real signals.

is_held <- function() .Internal(interruptsSuspended())

# A computed weight passes through our node with the portable kernels, and else through its gate.
for (kernels in c("portable", "auto")) {
  test_that(paste("Ctrl-C waits between callbacks, and no longer, with kernels", kernels), {
    skip_without_backend()
    withr::local_envvar(STYLEGANFIX_KERNELS = kernels)
    x <- random(1, 2, 4, 4)
    w <- random(2, 2, 3, 3)
    held <- logical()
    note <- function(value) {
      held <<- c(held, is_held())
      value
    }
    local_mocked_bindings(release_inputs = note)
    loss <- conv2d_gradfix(x, w * 2)$sum()
    expect_identical(held, TRUE)
    expect_false(is_held())

    w$register_hook(note)
    loss$backward(retain_graph = TRUE)
    torch::autograd_grad(loss, w, retain_graph = TRUE)
    expect_identical(held, rep(TRUE, 3))
    expect_false(is_held())
    expect_true(suspendInterrupts({
      loss$backward(retain_graph = TRUE)
      is_held()
    }))

    w$register_hook(function(grad) stop("in a hook"))
    expect_error(loss$backward(), "in a hook")
    expect_false(is_held())
  })
}

test_that("interrupts are not held for a pass whose frame is unknown", {
  hold_interrupts(NULL)
  expect_false(is_held())
})
