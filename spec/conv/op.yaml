doc: |
  Convolutions, transposed convolutions, and their gradients.

  A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and gy.
  Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The derivative of
  any one of them is made of the other two, so every order runs on first-order kernels.

primitives:
  conv:
    doc: |
      The convolution of `x` with `w`, plus a bias.

      `is_weight` is false where a gradient, not the caller's weight, stands in the filter's place.
    args: {x: Tensor, w: Tensor, b: Tensor | None, is_weight: bool, g: Geometry}
    forward: portable_conv(x, w, b, g)
    stock:
      run: stock_conv(x, w, b, g.stride, g.padding, g.dilation, g.transposed, g.remainder, g.groups)
    weight: {w: is_weight}
    facts: {x_last: is_channels_last(x), w_last: is_channels_last(w)}
    grads:
      x: conv_dx(grad, w, x_last, is_weight, g)
      w: conv_dw(x, grad, w_last, g)
      b: grad.sum([BATCH, *range(SPACE, grad.ndim)])
    tangents:
      x: conv(tangent, w, None, is_weight, g)
      w: conv(x, tangent, None, False, g)
      b: tangent.reshape([-1, *[1] * len(g.stride)]).expand(g.output_shape)

  conv_dx:
    doc: The adjoint of `conv` in its input. `x_last` says whether that input was channels-last.
    args: {gy: Tensor, w: Tensor, x_last: bool, is_weight: bool, g: Geometry}
    forward: portable_conv_dx(gy, w, x_last, g)
    weight: {w: is_weight}
    facts: {w_last: is_channels_last(w)}
    grads:
      gy: conv(grad, w, None, is_weight, g)
      w: conv_dw(grad, gy, w_last, g)
    linear: [gy]
    tangents:
      w: conv_dx(gy, tangent, x_last, False, g)

  conv_dw:
    doc: The adjoint of `conv` in its filter. `w_last` says whether that filter was channels-last.
    args: {x: Tensor, gy: Tensor, w_last: bool, g: Geometry}
    forward: portable_conv_dw(x, gy, w_last, g)
    facts: {x_last: is_channels_last(x)}
    grads:
      x: conv_dx(gy, grad, x_last, False, g)
      gy: conv(x, grad, None, False, g)
    linear: [x, gy]

functions:
  conv:
    variants: {conv1d: {rank: 1}, conv2d: {rank: 2}, conv3d: {rank: 3}}
    title: Convolution with gradients of any order
    cites: [convolution]
    doc: >-
      Gives the result of torch's own convolution, with derivatives of every order. Settings for
      each axis go in the order of the axes, so height comes before width. In `upfirdn2d` and
      StyleGAN's other ops, width comes first.
    args:
      input: &input
        type: tensor
        doc: Shape (batch, channels, spatial axes). The batch axis may be left out.
      weight: &weight
        type: tensor
        doc: Shape (output channels, channels / groups, kernel axes).
      bias: &bias
        type: tensor | None
        default: None
        doc: One value for each output channel, or `None`.
      stride: &stride
        type: sizes
        default: 1
        doc: The step of the kernel. One number, or one for each spatial axis.
      padding: &padding
        type: padding
        default: 0
        doc: >-
          Pixels added at the edges. One number, or a list with one number or one
          (before, after) pair for each spatial axis. `"valid"` adds none. `"same"`
          keeps the size and needs stride 1. `"same_upper"` and `"same_lower"` give
          size / stride, rounded up, with an odd pixel added after or before.
      dilation: &dilation
        type: sizes
        default: 1
        doc: The step between the kernel's elements. One number, or one for each spatial axis.
      groups: &groups
        type: count
        default: 1
        doc: The number of independent blocks of channels.
      padding_mode:
        type: choice
        choices: [zeros, reflect, replicate, circular]
        doc: What the added pixels hold, as in torch's convolution layers.
    returns: A tensor of shape (batch, output channels, spatial axes).
    autocast: &autocast {input: autocast(input), weight: autocast(weight), bias: autocast(bias)}
    plan: plan_conv(input, weight, bias, stride, padding, dilation, groups, padding_mode)
    body: |
      if padding.style != "valid" and is_jit_tracing():
          input = held_to_remainders(input, plan)
      return convolve(input, weight, bias, plan)

  conv_transpose:
    variants:
      conv_transpose1d: {rank: 1}
      conv_transpose2d: {rank: 2}
      conv_transpose3d: {rank: 3}
    title: Transposed convolution with gradients of any order
    cites: [convolution]
    doc: Gives the result of torch's own transposed convolution, with derivatives of every order.
    args:
      input: *input
      weight:
        type: tensor
        doc: Shape (channels, output channels / groups, kernel axes).
      bias: *bias
      stride: *stride
      padding:
        type: padding
        default: 0
        doc: >-
          Pixels dropped from the edges of the output. One number, or a list with one
          number or one (before, after) pair for each spatial axis. `"valid"` drops
          none. `"same"`, `"same_upper"` and `"same_lower"` give size times stride.
          The first two drop an odd pixel after, the last before.
      output_padding:
        type: amounts
        default: 0
        doc: >-
          Pixels added to the end of each output axis. It must be less than the
          stride or the dilation.
      groups: *groups
      dilation: *dilation
      output_size:
        type: sizes | None
        default: None
        doc: The spatial sizes of the output, in place of `output_padding`.
    returns: A tensor of shape (batch, output channels, spatial axes).
    autocast: *autocast
    plan: >-
      plan_transposed(input, weight, bias, stride, padding, output_padding, groups, dilation,
      output_size)
    body: return convolve(input, weight, bias, plan)

  conv_input:
    variants: {conv1d_input: {rank: 1}, conv2d_input: {rank: 2}, conv3d_input: {rank: 3}}
    title: Gradient of a convolution with respect to its input
    cites: [convolution]
    doc: &gradient_doc >-
      Takes the arguments of the convolution and the gradient of its output. The
      result is itself differentiable to any order.
    args:
      input_size:
        type: shape
        doc: The whole shape of the input, with its batch and channel axes.
      weight: *weight
      grad_output: &grad_output
        type: tensor
        doc: The gradient of the convolution's output.
      stride: *stride
      padding: *padding
      dilation: *dilation
      groups: *groups
    returns: A tensor of shape `input_size`.
    checks:
      - check_filter(weight.shape, "weight", rank, groups)
      - check_alike(weight, "weight", grad_output, "grad_output")
    plan: plan_gradient(grad_output, input_size, weight.shape, stride, padding, dilation, groups)
    body: |
      padded = conv_dx(grad_output, weight, False, True, plan.g)
      return pad_edges(padded, [-edge for edge in plan.input_edges], "zeros")

  conv_weight:
    variants: {conv1d_weight: {rank: 1}, conv2d_weight: {rank: 2}, conv3d_weight: {rank: 3}}
    title: Gradient of a convolution with respect to its weight
    cites: [convolution]
    doc: *gradient_doc
    args:
      input:
        type: tensor
        doc: Shape (batch, channels, spatial axes).
      weight_size:
        type: shape
        doc: The whole shape of the weight.
      grad_output: *grad_output
      stride: *stride
      padding: *padding
      dilation: *dilation
      groups: *groups
    returns: A tensor of shape `weight_size`.
    checks:
      - check_batched(input.shape, rank)
      - check_filter(weight_size, "weight_size", rank, groups)
      - check_alike(input, "input", grad_output, "grad_output")
    plan: plan_gradient(grad_output, input.shape, weight_size, stride, padding, dilation, groups)
    body: return conv_dw(pad_edges(input, plan.input_edges, "zeros"), grad_output, False, plan.g)

types:
  sizes: {takes: "int | Sequence[int]", read: "read_per_axis(value, name, rank, 1)"}
  amounts: {takes: "int | Sequence[int]", read: "read_per_axis(value, name, rank, 0)"}
  shape: {takes: "Sequence[int]", read: "read_shape(value, name, rank + 2)"}
  padding: {takes: "str | int | Sequence[int | Sequence[int]]", read: "read_padding(value, rank)"}

checks:
  per_axis:
    args: {value: Any, name: str, rank: int}
    require: are_whole(value) and len(to_ints(value)) in [1, rank]
    message: >-
      `{name}` must be one whole number, or one for each of the {rank} spatial axes,
      not {describe(value)}.
  at_least:
    args: {numbers: Ints, value: Any, name: str, least: int}
    require: min(numbers) >= least
    message: "`{name}` must be at least {least}, not {describe(value)}."
  shape:
    args: {value: Any, name: str, axes: int}
    require: are_whole(value) and len(to_ints(value)) == axes and min(to_ints(value)) >= 0
    message: "`{name}` must be a shape of {axes} whole numbers, not {describe(value)}."
  pairs:
    args: {padding: Any, rank: int}
    require: are_pairs(padding) and len(padding) == rank
    message: >-
      `padding` must be a string, a whole number, or a whole number or (before, after)
      pair for each of the {rank} spatial axes, not {describe(padding)}.
  input_rank:
    args: {shape: Ints, rank: int}
    require: len(shape) in [rank + 1, rank + 2]
    message: >-
      `input` must have {rank + 2} axes, or {rank + 1} without a batch, but its shape is {shape}.
  batched:
    args: {shape: Ints, rank: int}
    require: len(shape) == rank + 2
    message: "`input` must have {rank + 2} axes, but its shape is {shape}."
  input_empty:
    args: {shape: Ints, rank: int, batch: int}
    require: all(size > 0 for size in shape[-rank:]) or batch == 0
    message: "`input` must have no empty spatial axis, but its shape is {shape}."
  weight_rank:
    args: {shape: Ints, name: str, rank: int}
    require: len(shape) == rank + 2
    message: "`{name}` must have {rank + 2} axes, but its shape is {shape}."
  weight_empty:
    args: {shape: Ints, name: str}
    require: all(size > 0 for size in [shape[0], *shape[SPACE:]])
    message: "`{name}` must not be empty, but its shape is {shape}."
  groups:
    args: {shape: Ints, name: str, groups: int}
    require: shape[0] % groups == 0
    message: >-
      `groups` is {groups}, which does not divide the first axis of `{name}`, of size {shape[0]}.
  channels:
    args: {channels: int, expected: int, weight_shape: Ints, groups: int}
    require: channels == expected
    message: >-
      `input` has {channels} channels, but a `weight` of shape {weight_shape} with
      `groups` = {groups} takes {expected}.
  bias_shape:
    args: {shape: Ints, channels: int}
    require: len(shape) == 1 and shape[0] == channels
    message: >-
      `bias` must have shape {[channels]}, one value for each output channel, but its
      shape is {shape}.
  same_stride:
    args: {style: str, stride: Ints}
    require: style != "same" or max(stride) == 1
    message: >-
      `padding` = "same" needs a `stride` of 1, not {stride}. "same_upper" and
      "same_lower" take any stride.
  kernel_fits:
    args: {span: Ints, padded: Ints}
    require: all(k <= n for k, n in zip(span, padded))
    message: >-
      The kernel of `weight` spans {span} with its dilation, which is more than the
      padded size of `input`, {padded}.
  edge_fits:
    args: {edges: Ints, most: Ints, padding_mode: str, size: Ints}
    require: all(edge <= n for edge, n in zip(edges, most))
    message: >-
      `padding` of {edges} is more than the {most} that `padding_mode` =
      "{padding_mode}" can take from an `input` of size {size}.
  output_padding:
    args: {extra: Ints, limit: Ints}
    require: all(e < n for e, n in zip(extra, limit))
    message: >-
      `output_padding` must be less than the larger of `stride` and `dilation`,
      {limit}, not {extra}.
  one_of_two:
    args: {extra: Ints}
    require: max(extra) == 0
    message: Give `output_size` or `output_padding`, not both. `output_padding` is {extra}.
  reachable:
    args: {kept: Ints, least: Ints, most: Ints, size: Ints}
    require: all(n >= low and n <= high for n, low, high in zip(kept, least, most))
    message: >-
      `output_size` is {kept}, but an `input` of size {size} can reach only
      {[max(n, 1) for n in least]} to {most}.
  output_empty:
    args: {kept: Ints, size: Ints}
    require: all(n >= 1 for n in kept)
    message: "`padding` leaves no output: an `input` of size {size} would give size {kept}."
  real_gradient:
    args: {grad_output: Tensor}
    require: dtype_of(grad_output) not in COMPLEX
    message: "`grad_output` must be real, but its dtype is {dtype_of(grad_output)}."
  gradient_shape:
    args: {shape: Ints, expected: Ints}
    require: len(shape) == len(expected) and all(a == b for a, b in zip(shape, expected))
    message: >-
      `grad_output` must have the shape of the convolution's output, {expected}, but
      its shape is {shape}.

kernels:
  stock_node:
    doc: Stock's own graph node, where ours is slow and stock's is right and fast at every order.
    pure: true
    conv.node:
      needs: stock_node_serves(x, w, is_weight, g)
      pays: has_slow_nodes() and not our_node_pays(x, w, g)
      run: even_conv(x, w, b, g)
  depthwise:
    doc: One channel per group, with samples and tiles filling the vector lanes.
    conv:
      needs: is_planar_depthwise(x, w, g)
      pays: planes_pay(g.transposed, g)
      run: depthwise_conv(x, w, b, g.transposed, g)
    conv_dx:
      needs: is_planar_depthwise(gy, w, g) and not x_last
      pays: planes_pay(not g.transposed, g)
      run: depthwise_conv(gy, w, None, not g.transposed, g)
    conv_dw:
      needs: is_depthwise(x, g)
      pays: tiles_pay(g)
      run: depthwise_conv_dw(x, gy, w_last, g)
    conv.grads:
      among: [x, w]
      needs: is_depthwise(x, g)
      pays: tiles_pay(g) and not planes_pay(not g.transposed, g)
      run: depthwise_conv_grads(grad, x, w, w_last, want_b, g)
  stock:
    doc: One call of stock's kernel.
    pure: true
    conv: {run: stock}
    conv.grads:
      among: [x, w]
      pays: not (gradients_pay(g) and is_depthwise(x, g))
      run: joint_conv_grads(grad, x, w, want_b, g)
