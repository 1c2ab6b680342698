cases <- read_cases(test_path("..", "fixtures", "cases.json"))
expected <- read_cases(test_path("..", "fixtures", "expected.json"))

expect_digests <- function(results, digests, tolerance) {
  keys <- sub(" last$", "", names(results))
  testthat::expect_setequal(keys, names(digests))
  values <- lapply(results, as_values)
  found <- vapply(values, function(x) sum(x * scrambled(length(x), 99) / 65536), numeric(1))
  scale <- vapply(values, function(x) sqrt(sum(x^2)) + 0.01, numeric(1))
  testthat::expect_lt(max(abs(found - unlist(digests[keys])) / scale), tolerance)
}

for (name in names(expected)) {
  test_that(paste(name, "matches the oracle to order 3"), {
    skip_without_backend()
    skip_if_not(torch_can_run(cases[[name]]), "this torch rounds ties differently in 3-D")
    # A call without a tensor gives float32.
    error <- if (length(tensor_names(cases[[name]])) > 0) 1e-9 else 1e-6
    for (device in devices()) {
      expect_digests(probe_tensors(cases[[name]], "float64", device), expected[[name]], error)
    }
    withr::local_envvar(STYLEGANFIX_KERNELS = "portable")
    results <- probe_tensors(cases[[name]], "float32")
    expect_digests(results, expected[[name]], 1e-4)
    last <- results[endsWith(names(results), "last")]
    expect_false(any(vapply(last, function(x) x$requires_grad, logical(1))))
  })
}

for (name in setdiff(names(cases), names(expected))) {
  test_that(paste(name, "is an error"), {
    skip_without_backend()
    case <- cases[[name]]
    error <- expect_error(call_case(case, make_leaves(case)), class = "styleganfix_error")
    expect_identical(error$message, case$message)
  })
}

test_that("naming a kernel runs each of its entries, with the oracle's results", {
  skip_without_backend()
  entries <- grep("_on_", ls(asNamespace("styleganfix")), value = TRUE)
  for (kernel in kernel_names) {
    withr::local_envvar(STYLEGANFIX_KERNELS = kernel)
    left <- entries[endsWith(entries, paste0("_on_", kernel))]
    for (name in names(expected)) {
      if (length(left) > 0 && kernel %in% cases[[name]]$kernels && torch_can_run(cases[[name]])) {
        left <- setdiff(left, kernels_run_by(results <- probe_tensors(cases[[name]], "float32")))
        expect_digests(results, expected[[name]], 1e-4)
      }
    }
    expect_identical(left, character())
  }
})

test_that("an unknown kernel is refused", {
  skip_without_backend()
  withr::local_envvar(STYLEGANFIX_KERNELS = "fast")
  expect_error(
    conv2d_gradfix(random(1, 1, 3, 3), random(1, 1, 3, 3)),
    '`STYLEGANFIX_KERNELS` must be one of \\("auto", "portable", .* not "fast"',
    class = "styleganfix_error"
  )
})
