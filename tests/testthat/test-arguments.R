convolve_with <- function(...) {
  conv2d_gradfix(random(1, 2, 5, 5), random(2, 2, 3, 3), ...)
}

test_that("values that only R has get errors that name the argument", {
  skip_without_backend()
  expect_bad <- function(code, pattern) expect_error(code, pattern, class = "styleganfix_error")
  expect_bad(convolve_with(stride = NA), "`stride` must be .* not NA")
  expect_bad(convolve_with(padding = c(1, NA)), "`padding` must be .* not \\(1, NA\\)")
  expect_bad(convolve_with(padding = NA_character_), "`padding` must be .* not NA")
  expect_bad(convolve_with(padding = c("same", "valid")), "`padding` must be")
  expect_bad(convolve_with(groups = NA_integer_), "`groups` must be .* not NA")
  expect_bad(convolve_with(groups = 1.5), "`groups` must be .* not 1.5")
  expect_bad(convolve_with(dilation = 1:3), "`dilation` must be .* not \\(1, 2, 3\\)")
  expect_bad(convolve_with(dilation = numeric()), "`dilation` must be .* not \\(\\)")
  expect_bad(convolve_with(stride = factor(2)), "`stride` must be .* class factor")
  expect_bad(convolve_with(stride = Inf), "`stride` must be")
  expect_bad(convolve_with(bias = FALSE), "`bias` must be a tensor, not false")
  expect_bad(conv2d_gradfix(array(0, c(1, 2, 5, 5)), NULL), "`input` must be .* class array")
  expect_bad(
    grid_sample_gradfix(random(1, 1, 2, 2), random(1, 1, 1, 2), align_corners = NA),
    "`align_corners` must be true or false, not NA"
  )
})

test_that("an error blames the user's call", {
  skip_without_backend()
  error <- expect_error(conv2d_gradfix(1, 2), class = "styleganfix_error")
  expect_identical(error$call, quote(conv2d_gradfix(1, 2)))
})

test_that("doubles, integers and lists are all whole numbers", {
  skip_without_backend()
  for (stride in list(2, 2L, c(height = 2, width = 2), list(2, 2L))) {
    expect_equal(dim(convolve_with(stride = stride)), c(1, 2, 2, 2))
  }
})

test_that("choices match as in match.arg()", {
  skip_without_backend()
  x <- random(1, 1, 3, 3)
  grid <- random(1, 2, 2, 2)
  expect_close(
    grid_sample_gradfix(x, grid, "near", "bord"),
    torch::nnf_grid_sample(x, grid, "nearest", "border", FALSE)
  )
})

test_that("nothing masks torch", {
  expect_length(intersect(getNamespaceExports("styleganfix"), getNamespaceExports("torch")), 0)
})
