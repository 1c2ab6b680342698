small_layers <- list(
  conv = list("conv2d", list(padding = 1), c(2, 3, 8, 8), c(4, 3, 3, 3)),
  sampler = c(timed_layers$sampler[1:2], list(c(1, 2, 8, 8), c(1, 3, 3, 2)))
)

test_that("the self-check passes on every function that has cases", {
  skip_without_backend()
  local_mocked_bindings(timed_layers = small_layers)
  results <- suppressMessages(styleganfix_check())
  expect_true(all(results$ok))
  cases <- read_cases(test_path("..", "fixtures", "cases.json"))
  expect_setequal(results$op, c(vapply(cases, `[[`, "", "call"), names(small_layers)))
})

test_that("the self-check signals a wrong gradient", {
  skip_without_backend()
  withr::defer(forget_plans())
  forget_plans()
  withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
  real <- conv_dw
  local_mocked_bindings(
    timed_layers = small_layers, sample_calls = sample_calls["conv2d"],
    conv_dw = function(...) real(...) * 1.1
  )
  expect_error(suppressMessages(styleganfix_check()), ": conv2d, conv", class = "styleganfix_error")
})
