# These need no backend: they read the package's code and look each call up in torch.

all_calls <- function(code) {
  if (is.call(code)) c(list(code), unlist(lapply(Filter(is.call, as.list(code)), all_calls)))
}

functions <- Filter(is.function, as.list(asNamespace("styleganfix")))
calls <- unlist(lapply(functions, function(f) all_calls(body(f))), use.names = FALSE)
heads <- vapply(calls, function(call) deparse(call[[1]])[[1]], character(1))

expect_callable <- function(f, call) {
  testthat::expect_true(is.function(f), label = deparse(call[[1]]))
  call <- call[!vapply(call, identical, logical(1), quote(...))]
  testthat::expect_no_error(match.call(f, call))
}

test_that("each torch function that we call exists and takes our arguments", {
  used <- calls[grepl("^torch::\\w+$", heads)]
  expect_gt(length(used), 20)
  for (call in used) {
    expect_callable(eval(call[[1]]), call)
  }
})

test_that("each tensor method that we call exists and takes our arguments", {
  methods <- parent.env(asNamespace("torch")$Tensor)
  of_modules <- names(attr(torch::nn_module(), "module")$get_inherit()$public_methods)
  used <- Filter(function(call) rlang::is_call(call[[1]], "$"), calls)
  expect_gt(length(used), 20)
  for (call in used) {
    name <- as.character(call[[1]][[3]])
    owner <- deparse(call[[1]][[2]])[[1]]
    is_ours <- owner %in% c("in_torch", "ctx", "self", "layers", "stored", "torch::jit_ops$aten")
    if (!is_ours && !name %in% c(setdiff(of_modules, "to"), "new", "synthesis")) {
      expect_callable(methods[[name]], as.call(c(as.name(name), NA, NA, as.list(call)[-1])))
    }
  }
})

test_that("each private torch function that we call exists", {
  uses <- Filter(function(call) identical(call[[2]], quote(in_torch)), calls[heads == "$"])
  names <- vapply(uses, function(call) as.character(call[[3]]), character(1))
  expect_gt(length(names), 10)
  for (name in c(names, paste0("cpp_amp_autocast_get_", c("cpu", "gpu"), "_dtype"))) {
    expect_true(is.function(in_torch[[name]]), label = name)
  }
})
