doc: The geometry of a convolution, and the rule that chooses its route.

tensors:
  Filter: filters depth size*

constants:
  CONV_SMALL:
    value: 131072
    doc: Below this many activations, a route's extra calls cost more than it saves.
  CONV_PIECE:
    value: 1048576
    doc: Activations per piece. Temporaries this small stay in cache and are reused.
  FILTERS_PER_PIECE:
    value: 4
    doc: oneDNN copies the filter on each call, so a piece must be this many times its size.
  CONV_LARGE:
    value: 8388608
    doc: From this many activations (32 MiB), a temporary outgrows the cache and is mapped anew.
  POINTWISE_PIXELS:
    value: 256
    doc: From this many pixels, one sample fills a matrix product.
  POINTWISE_DEPTH:
    value: 128
    doc: Up to this many channels, a 1x1 layer waits on memory, not on arithmetic.
  WINOGRAD_DEPTH:
    value: 128
    doc: From this many channels, the products saved outweigh the tile transforms.
  WINOGRAD_TILES:
    value: 128
    doc: From this many tiles, the products saved outweigh the filter transform.

records:
  Geometry:
    doc: |
      An ordinary convolution, even where its adjoint is what runs.

      `padding` applies to both ends of an axis. `remainder` counts the trailing
      padded pixels that the stride never reaches. `is_weight` is false where a
      gradient, not the caller's weight, stands in the filter's place.
    fields:
      stride: ints
      padding: ints
      dilation: ints
      groups: int
      input_size: ints
      kernel_size: ints
      output_size: ints
      remainder: ints
      route: str
      piece: int
      large: int
      is_weight: bool

helpers:
  kernel_span:
    doc: The pixels that a dilated kernel covers.
    args: {kernel_size: ints, dilation: ints}
    returns: ints
    body: return dilation * (kernel_size - 1) + 1

  make_geometry:
    doc: Describe the convolution of an input of this size, on the direct route.
    args:
      input_size: ints
      kernel_size: ints
      stride: ints
      padding: ints
      dilation: ints
      groups: int
    returns: Geometry
    body: |
      room = input_size + 2 * padding - kernel_span(kernel_size, dilation)
      return Geometry(
          stride=stride, padding=padding, dilation=dilation, groups=groups,
          input_size=input_size, kernel_size=kernel_size,
          output_size=room // stride + 1, remainder=room % stride,
          route="direct", piece=CONV_PIECE, large=CONV_LARGE, is_weight=True,
      )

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
          return "depthwise"
      narrow = min(depth, filters)
      dense = all(g.stride == 1) and all(g.dilation == 1)
      if dense and all(g.kernel_size == 1) and all(g.padding == 0):
          if pixels >= POINTWISE_PIXELS and narrow <= POINTWISE_DEPTH:
              return "pointwise"
      if dense and len(g.stride) == 2 and all(g.kernel_size == 3) and all(g.padding <= 2):
          if narrow >= WINOGRAD_DEPTH and batch * pixels >= 4 * WINOGRAD_TILES:
              return "winograd"
      if dense and len(g.stride) == 3 and g.groups == 1:
          return "swapped"
      return "pieces" if activations >= CONV_LARGE else "direct"

  with_route:
    doc: The same geometry on its fastest route.
    args: {like: tensor, batch: int, weight_shape: ints, g: Geometry}
    returns: Geometry
    body: |
      route = choose_conv_route(like, batch, weight_shape, g)
      piece = max(g.piece, FILTERS_PER_PIECE * prod(weight_shape)) if route == "pieces" else g.piece
      return replace(g, route=route, piece=piece)
