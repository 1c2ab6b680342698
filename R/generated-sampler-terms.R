# Generated from spec/sampler/terms.py by `python -m opgen`. Do not edit.
#
# The terms of a derivative in the grid, which lie along an image's channel axis.
#
# A derivative of order k has rank ** k terms. Term t differentiates along the grid coordinates
# that are the k digits of t in base rank.

# Sum the leading terms of a derivative in the proportions `mix`.
contract <- function(terms, mix) {
  rest <- shape_of(terms)[[2]] %/% nonzero(shape_of(mix)[[2]])
  split <- terms$reshape(
    c(slice_of(shape_of(mix), 0, space), rest, slice_of(shape_of(terms), space))
  )
  (split * mix$unsqueeze(3))$sum(2)
}

# The gradient of the grid, from the terms of the next order.
grid_gradient <- function(terms, mix) {
  per_coordinate <- if (is.null(mix)) terms else contract(terms, mix)
  torch::torch_movedim(per_coordinate, 2, r_axis(rank_of(per_coordinate) - 1))$contiguous()
}
