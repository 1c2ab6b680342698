# Generated from spec/conv_routes.yaml by `python -m opgen`. Do not edit.
#
# The rule that chooses a convolution's route.

# Below this many activations, a route's extra calls cost more than it saves.
conv_small <- 131072

# oneDNN copies the filter on each call, so a piece must be this many times its size.
filters_per_piece <- 4

# Name the fastest way to run a convolution and its adjoints.
#
# Every route but "direct" works around a cost of oneDNN's float32 kernels.
choose_conv_route <- function(like, batch, weight_shape, g) {
  if (is_tracing() || device_of(like) != "cpu" || dtype_of(like) != "float32") {
    return("direct")
  }
  depth <- weight_shape[[2]]
  filters <- weight_shape[[1]] %/% g$groups
  pixels <- prod(g$output_size)
  activations <- batch * g$groups * pmax(depth * prod(g$input_size), filters * pixels)
  if (activations < conv_small || depth == 0 || !has_onednn()) {
    return("direct")
  }
  if (depth == 1 && filters == 1) {
    return(if (suits_stock_depthwise(g) && activations < g$large) "direct" else "depthwise")
  }
  "direct"
}

# The same geometry on its fastest route.
with_route <- function(like, batch, weight_shape, g) {
  route <- choose_conv_route(like, batch, weight_shape, g)
  piece <- pmax(g$piece, filters_per_piece * prod(weight_shape))
  update_record(g, route = route, piece = piece)
}
