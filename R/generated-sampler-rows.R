# Generated from spec/sampler/rows.py by `python -m opgen`. Do not edit.
#
# The "rows" kernel, on matrices with one row for each pixel or point.
#
# A pixel's channels lie side by side, so a tap is one contiguous read, and a weighted sum of taps
# is one call of `embedding_bag`. Taps outside the image go to a spare row of zeros.

# The values that a piece gives, or twice its taps if those are more.
row_piece <- 2097152

# How many points a piece has at most.
points_per_piece <- function(channels, g) {
  row_piece %/% nonzero(max(2 * tap_count(g), channels))
}
