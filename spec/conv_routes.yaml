doc: The rule that chooses a convolution's route.

constants:
  CONV_SMALL:
    value: 131072
    doc: Below this many activations, a route's extra calls cost more than it saves.
  FILTERS_PER_PIECE:
    value: 4
    doc: oneDNN copies the filter on each call, so a piece must be this many times its size.

helpers:
  choose_conv_route:
    doc: |
      Name the fastest way to run a convolution and its adjoints.

      Every route but "direct" works around a cost of oneDNN's float32 kernels.
    args: {like: tensor, batch: int, weight_shape: ints, g: Geometry}
    returns: str
    body: |
      if is_tracing() or device_of(like) != "cpu" or dtype_of(like) != "float32":
          return "direct"
      depth = weight_shape[Filter.depth]
      filters = weight_shape[Filter.filters] // g.groups
      pixels = prod(g.output_size)
      activations = batch * g.groups * max(depth * prod(g.input_size), filters * pixels)
      if activations < CONV_SMALL or depth == 0 or not has_onednn():
          return "direct"
      if depth == 1 and filters == 1:
          return "direct" if suits_stock_depthwise(g) and activations < g.large else "depthwise"
      return "direct"

  with_route:
    doc: The same geometry on its fastest route.
    args: {like: tensor, batch: int, weight_shape: ints, g: Geometry}
    returns: Geometry
    body: |
      route = choose_conv_route(like, batch, weight_shape, g)
      piece = max(g.piece, FILTERS_PER_PIECE * prod(weight_shape))
      return replace(g, route=route, piece=piece)
