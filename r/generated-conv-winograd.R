# Generated from spec/conv_winograd.yaml by `python -m opgen`. Do not edit.
#
# The "winograd" route: wide 2-D layers by minimal filtering on both axes.
#
# A 4x4 tile of a 3x3 layer takes 36 products in place of 144, and the sum over
# channels makes each a matrix product. A large filter is transformed one row of
# products at a time, so that its factors stay in cache.

# Transforming a value waits on memory for as long as this many multiply-adds take.
transform_cost <- 80

# Making the tables for a call takes as long as this many multiply-adds.
setup_cost <- 120000000

# A stride makes oneDNN's adjoints this much slower than their arithmetic.
stride_cost <- 1.1

# Whether the products that are saved outweigh the transforms.
gains_from_tiles <- function(batch, depth, filters, g) {
  if (length(g$stride) != 2 || any(g$dilation > 1) || any(g$kernel_size < g$stride)) {
    return(FALSE)
  }
  tiles <- batch * prod((g$output_size - 1) %/% tile + 1)
  transformed <- tiles * (depth + filters) + depth * filters
  work <- product_count(g) * (tiles * depth * filters + transform_cost * transformed) + setup_cost
  direct <- batch * prod(g$output_size) * prod(g$kernel_size) * depth * filters
  work < direct * (if (any(g$stride > 1)) stride_cost else 1.0)
}
