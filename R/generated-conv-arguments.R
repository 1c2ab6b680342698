# Generated from spec/conv/arguments.py by `python -m opgen`. Do not edit.
#
# Readers of a convolution's sizes and padding.

# Read one whole number for all spatial axes, or one for each.
read_per_axis <- function(value, name, rank, least) {
  check_per_axis(value, name, rank)
  numbers <- to_ints(value)
  check_at_least(numbers, value, name, least)
  if (length(numbers) == rank) numbers else repeated(numbers, rank)
}

# Read the whole shape of a tensor.
read_shape <- function(value, name, axes) {
  check_shape(value, name, axes)
  to_ints(value)
}

# Read any form of padding.
read_padding <- function(value, rank) {
  if (is_text(value)) {
    style <- read_choice(value, "padding", c("valid", "same", "same_upper", "same_lower"))
    return(list(style = style, before = repeated(0, rank), after = repeated(0, rank)))
  }
  if (are_whole(value)) {
    both <- read_per_axis(value, "padding", rank, 0)
    return(list(style = "valid", before = both, after = both))
  }
  check_pairs(value, rank)
  parts <- to_pairs(value)
  before <- parts[[1]]
  after <- parts[[2]]
  check_at_least(c(before, after), value, "padding", 0)
  list(style = "valid", before = before, after = after)
}

# The padding that a "same" style makes of a total for each axis.
shared_out <- function(padding, total) {
  odd <- if (padding$style == "same_lower") 1 else 0
  before <- (pmax(total, 0) + odd) %/% 2
  after <- on_zipped(function(n, first) pmax(n, 0) - first, total, before)
  list(style = padding$style, before = before, after = after)
}
