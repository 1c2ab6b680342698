# Generated from spec/conv_winograd.yaml by `python -m opgen`. Do not edit.
#
# The "winograd" route: wide 2-D layers by minimal filtering on both axes.
#
# A 2x2 tile of a 3x3 layer takes 16 products in place of 36, and the sum over
# channels makes each a matrix product. A large filter is transformed one row of
# products at a time, so that its factors stay in cache.

# Transforming a value waits on memory for as long as this many multiply-adds take.
transform_cost <- 62

# Making the tables for a call takes as long as this many multiply-adds.
setup_cost <- 120000000

# Whether the products that are saved outweigh the transforms.
gains_from_tiles <- function(batch, depth, filters, g) {
  if (length(g$stride) != 2 || any(g$dilation > 1) || any(g$kernel_size < g$stride)) {
    return(FALSE)
  }
  tiles <- batch * prod((g$output_size - 1) %/% tile + 1)
  transformed <- tiles * (depth + filters) + depth * filters
  work <- product_count(g) * (tiles * depth * filters + transform_cost * transformed)
  direct <- batch * prod(g$output_size) * prod(g$kernel_size) * depth * filters
  setup_cost < (direct - work) * g$groups
}
