doc: |
  The three convolution primitives.

  A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and
  gy. Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The
  derivative of any one of them is made of the other two, so every order runs
  on first-order kernels.

helpers:
  sum_per_channel:
    doc: The adjoint of adding a bias.
    args: {grad: Image}
    returns: tensor
    body: |
      pixels = grad.reshape([grad.batch, grad.channels, prod(grad.size)])
      return pixels.sum([Image.batch, Image.size])

  fill_channels:
    doc: A bias at every pixel of an image.
    args: {b: tensor, batch: int, size: ints}
    returns: Image
    body: |
      return b.reshape([*b.shape, *repeat(1, len(size))]).expand([batch, *b.shape, *size])

primitives:
  conv:
    doc: The convolution of `x` with `w`, plus a bias.
    args: {x: Image, w: Filter, b: tensor | None, g: Geometry}
    forward: direct_conv(x, w, b, g)
    routes:
      - when: g.route == "depthwise" and gains_from_planes(x, g) and is_planar(x) and is_planar(w)
        run: depthwise_conv(x, w, b, False, g)
    grads:
      x: conv_dx(grad, w, None, g)
      w: conv_dw(x, grad, g)
      b: sum_per_channel(grad)
    skip:
      w: g.is_weight and weight_gradients_disabled()
    joint:
      among: [x, w]
      when: g.route == "direct"
      run: joint_conv_grads(grad, x, w, False, want_b, g)
    tangents:
      x: conv(tangent, w, None, g)
      w: conv(x, tangent, None, replace(g, is_weight=False))
      b: fill_channels(tangent, x.batch, g.output_size)

  conv_dx:
    doc: The adjoint of `conv` in its input, plus a bias. It is the transposed convolution.
    args: {gy: Image, w: Filter, b: tensor | None, g: Geometry}
    forward: direct_conv_dx(gy, w, b, g)
    routes:
      - when: g.route == "depthwise" and (gains_from_planes(gy, g) or gains_from_mirror(g)) and is_planar(gy) and is_planar(w)
        run: depthwise_conv(gy, w, b, True, g)
    grads:
      gy: conv(grad, w, None, g)
      w: conv_dw(grad, gy, g)
      b: sum_per_channel(grad)
    skip:
      w: g.is_weight and weight_gradients_disabled()
    joint:
      among: [gy, w]
      when: g.route == "direct"
      run: joint_conv_grads(grad, gy, w, True, want_b, g)
    tangents:
      gy: conv_dx(tangent, w, None, g)
      w: conv_dx(gy, tangent, None, replace(g, is_weight=False))
      b: fill_channels(tangent, gy.batch, g.input_size)

  conv_dw:
    doc: The adjoint of `conv` in its filter.
    args: {x: Image, gy: Image, g: Geometry}
    forward: direct_conv_dw(x, gy, g)
    routes:
      - when: g.route == "depthwise" and gains_from_plane_filters(x, g)
        run: depthwise_conv_dw(x, gy, g)
    grads:
      x: conv_dx(gy, grad, None, replace(g, is_weight=False))
      gy: conv(x, grad, None, replace(g, is_weight=False))
    tangents:
      x: conv_dw(tangent, gy, g)
      gy: conv_dw(x, tangent, g)
