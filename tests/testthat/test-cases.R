cases <- read_cases(test_path("cases.json"))
expected <- read_cases(test_path("expected.json"))
thresholds <- read_cases(test_path("thresholds.json"))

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
    for (device in devices()) {
      expect_digests(probe_tensors(cases[[name]], "float64", device), expected[[name]], 1e-9)
    }
    local_thresholds(thresholds$small_pieces)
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

test_that("each case takes the route that it names", {
  skip_without_backend()
  skip_if_not(torch::backends_mkldnn_is_available(), "the routes need oneDNN")
  real <- run_script
  seen <- NULL
  local_mocked_bindings(run_script = function(name, ...) {
    seen <<- unlist(Filter(is.character, ...elt(...length())))
    real(name, ...)
  })
  for (case in Filter(function(case) !is.null(case$route), cases)) {
    local({
      local_thresholds(thresholds$routes)
      call_case(case, make_leaves(case, wanted = "input"))
    })
    expect_true(case$route %in% seen, label = paste(case$route, "in", toString(seen)))
  }
})
