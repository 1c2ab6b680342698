# The numbers that fill the shared cases. tests/reference/data.py has the same fills.

read_cases <- function(text) {
  jsonlite::fromJSON(text, simplifyDataFrame = FALSE, simplifyMatrix = FALSE)
}

scrambled <- function(count, seed) {
  k <- seq_len(count) - 1 + 131 * seed + 1000
  (((k * k) %% 65521) * 7919 + 31 * k) %% 65521
}

small_integers <- function(count, seed) {
  scrambled(count, seed) %% 7 - 3
}

tensor_names <- function(case) {
  names(Filter(function(value) "shape" %in% names(value), case$args))
}

real_shape <- function(about) {
  c(as.numeric(about$shape), if (isTRUE(about$complex)) 2)
}

identity_grid <- function(shape) {
  sizes <- rev(shape[-c(1, length(shape))])
  centres <- expand.grid(lapply(sizes, function(n) (2 * seq_len(n) - 1) / n - 1))
  rep(as.vector(t(centres)), shape[[1]])
}

# The values in row-major order.
fill_values <- function(about, seed) {
  shape <- real_shape(about)
  h <- scrambled(prod(shape), seed)
  i <- seq_along(h) - 1
  odd <- c(2^15, -2^15, 2^12, -2^10, 65)[(i %/% 3) %% 5 + 1]
  switch(if (is.null(about$fill)) "integers" else about$fill,
    integers = h %% 7 - 3,
    real = h / 16381 - 2,
    spread = (h %% 65 - 32) / 16,
    smooth = (h %% 80 * 2 - 79) / 64,
    huge = ifelse(i %% 3 == 0, odd, (h %% 65 - 32) / 16),
    centre_or_outside = ifelse((i %/% 2) %% 2 == 0, (h %% 9 - 4) / 16, (i %/% 4) %% 2 * 6 - 3),
    infinite_ends = ifelse((i + 1) %% prod(shape[-(1:2)]) < 2, Inf, h %% 7 - 3),
    identity = identity_grid(shape)
  )
}

direction <- function(count, order, position) {
  small_integers(count, 10 * (order + 1) + position) / if (order == 0) 256 else 1
}
