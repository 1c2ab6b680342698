small_checks <- list(
  conv = list("conv2d", list(padding = 1), c(2, 3, 8, 8), c(4, 3, 3, 3)),
  sampler = c(self_checks$sampler[1:2], list(c(1, 2, 8, 8), c(1, 3, 3, 2)))
)

test_that("the self-check passes, and signals a wrong gradient", {
  skip_without_backend()
  local_mocked_bindings(self_checks = small_checks)
  expect_true(all(suppressMessages(styleganfix_check())$ok))
  withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
  real <- conv_dw
  local_mocked_bindings(conv_dw = function(...) real(...) * 1.1)
  expect_error(suppressMessages(styleganfix_check()), "Wrong .*conv", class = "styleganfix_error")
})
