# Generated from spec/conv_minimal.yaml by `python -m opgen`. Do not edit.
#
# Minimal filtering along one axis: a tile of outputs from few products.
#
# A product of two polynomials is fixed by its values at as many points as it has
# coefficients. The adjoint of that scheme gives 2 outputs of an n-tap filter
# from n + 1 products in place of 2n:
#
#     y = collect' ((spread x) * (blend w))
#
# At the points -1, 0, 1 and infinity, the only constants are ones and halves, so
# no precision is lost. More points would lose some, so a filter is split into
# runs of up to three taps. The taps of a run lie one stride apart.

# The outputs of a tile along each axis.
tile <- 2

# The most taps in a run.
longest_run <- 3

# The first tap of each run.
run_starts <- function(taps, stride) {
  starts <- numeric()
  for (tap in count_from(taps)) {
    if (tap %/% stride %% longest_run == 0) {
      starts <- c(starts, tap)
    }
  }
  starts
}

# The products for one tile and one pair of channels.
product_count <- function(g) {
  count <- 1
  for (i in count_from(length(g$stride))) {
    count <- count * (
      g$kernel_size[[i + 1]] + (tile - 1) * length(
        run_starts(g$kernel_size[[i + 1]], g$stride[[i + 1]])
      )
    )
  }
  count
}
