doc: The geometry of a convolution.

tensors:
  Filter: filters depth size*

constants:
  CONV_PIECE:
    value: 1048576
    doc: Activations per piece. Temporaries this small stay in cache and are reused.
  CONV_LARGE:
    value: 8388608
    doc: From this many activations (32 MiB), a temporary outgrows the cache and is mapped anew.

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
