# Generated from spec/conv_padding.yaml by `python -m opgen`. Do not edit.
#
# The forms that a convolution's padding takes, read as pixels before and after.

# Whether the padding is one of the strings that keep the size.
is_same <- function(padding) {
  is_text(padding) && padding != "valid"
}

# Read any form of padding. `total` is what a "same" form has to share out.
read_padding <- function(padding, total) {
  rank <- length(total)
  if (is_text(padding)) {
    check_choice(padding, "padding", c("valid", "same", "same_upper", "same_lower"))
    if (padding == "valid") {
      return(list(rep(0, rank), rep(0, rank)))
    }
    before <- if (padding == "same_lower") (total + 1) %/% 2 else total %/% 2
    return(list(before, total - before))
  }
  if (are_whole(padding)) {
    both <- read_per_axis(padding, "padding", rank, 0)
    return(list(both, both))
  }
  if (!(are_pairs(padding) && length(padding) == rank)) {
    abort_argument(
      "`padding` must be a string, a whole number, or a whole number or ",
      "(before, after) pair for each of the ", rank, " spatial axes, not ", describe(padding), "."
    )
  }
  parts <- to_pairs(padding)
  before <- parts[[1]]
  after <- parts[[2]]
  if (!(all(before >= 0) && all(after >= 0))) {
    abort_argument("`padding` must be at least 0, not ", describe(padding), ".")
  }
  list(before, after)
}

# Amounts in the order that stock's `pad` takes, or none if all are zero.
edge_list <- function(before, after) {
  edges <- numeric()
  if (any(before != 0) || any(after != 0)) {
    for (i in count_from(length(before))) {
      edges <- c(before[[i + 1]], after[[i + 1]], edges)
    }
  }
  edges
}

# Pad an image, or crop it where an amount is negative.
pad_edges <- function(x, edges, mode) {
  if (length(edges) == 0) {
    return(x)
  }
  # Autocast may widen what it pads.
  torch::nnf_pad(x, edges, if (mode == "zeros") "constant" else mode)$type_as(x)
}
