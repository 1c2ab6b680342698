doc: The public convolutions.

helpers:
  run_real_conv:
    doc: Carry out a plan on real tensors.
    args: {input: tensor, w: Filter, b: tensor | None, plan: ConvPlan}
    returns: tensor
    body: |
      x = input.unsqueeze(Image.batch) if plan.unbatched else input
      x = pad_edges(x, plan.input_edges, plan.padding_mode)
      if plan.transposed:
          y = conv_dx(x, w, b, plan.g) if is_tracked(x, w, b) else direct_conv_dx(x, w, b, plan.g)
          y = pad_edges(y, plan.output_edges, "zeros")
      else:
          y = conv(x, w, b, plan.g) if is_tracked(x, w, b) else direct_conv(x, w, b, plan.g)
      return y.squeeze(Image.batch) if plan.unbatched else y

  run_conv:
    doc: Carry out a plan. A complex product takes three real ones.
    args: {x: tensor, w: Filter, b: tensor | None, plan: ConvPlan}
    returns: tensor
    body: |
      if not plan.is_complex:
          return run_real_conv(x, w, b, plan)
      b_real = None if b is None else torch.real(b)
      b_sum = None if b is None else torch.real(b) + torch.imag(b)
      reals = run_real_conv(torch.real(x), torch.real(w), b_real, plan)
      imags = run_real_conv(torch.imag(x), torch.imag(w), None, plan)
      sums = run_real_conv(torch.real(x) + torch.imag(x), torch.real(w) + torch.imag(w), b_sum, plan)
      return torch.complex(reals - imags, sums - reals - imags)

functions:
  conv:
    variants: {conv1d: {rank: 1}, conv2d: {rank: 2}, conv3d: {rank: 3}}
    title: Convolution with gradients of any order
    doc: >-
      Gives the result of torch's own convolution. Every order of derivative runs
      on first-order kernels.
    args:
      input:
        type: tensor
        doc: Shape (batch, channels, spatial axes). The batch axis may be left out.
      weight:
        type: tensor
        doc: Shape (output channels, channels / groups, kernel axes).
      bias: &bias
        type: tensor | None
        default: None
        doc: One value for each output channel, or `None`.
      stride: &stride
        type: per_axis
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
        type: per_axis
        default: 1
        doc: The step between kernel taps. One number, or one for each spatial axis.
      groups: &groups
        type: int
        default: 1
        doc: The number of independent blocks of channels.
      padding_mode:
        type: str
        choices: [zeros, reflect, replicate, circular]
        doc: What the added pixels hold, as in torch's convolution layers.
    returns: A tensor of shape (batch, output channels, spatial axes).
    body: |
      if is_autocasting():
          input = autocast(input)
          weight = autocast(weight)
          bias = autocast(bias)
      plan = plan_conv(rank, input, weight, bias, stride, padding, dilation, groups, padding_mode)
      return run_conv(input, weight, bias, plan)

  conv_transpose:
    variants:
      conv_transpose1d: {rank: 1}
      conv_transpose2d: {rank: 2}
      conv_transpose3d: {rank: 3}
    title: Transposed convolution with gradients of any order
    doc: >-
      Gives the result of torch's own transposed convolution. Every order of
      derivative runs on first-order kernels.
    args:
      input:
        type: tensor
        doc: Shape (batch, channels, spatial axes). The batch axis may be left out.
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
        type: per_axis
        default: 0
        doc: >-
          Pixels added to the end of each output axis. It must be less than the
          stride or the dilation.
      groups: *groups
      dilation: *dilation
      output_size:
        type: per_axis | None
        default: None
        doc: The spatial sizes of the output, in place of `output_padding`.
    returns: A tensor of shape (batch, output channels, spatial axes).
    body: |
      if is_autocasting():
          input = autocast(input)
          weight = autocast(weight)
          bias = autocast(bias)
      plan = plan_conv_transpose(
          rank, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
      )
      return run_conv(input, weight, bias, plan)

  conv_input:
    variants: {conv1d_input: {rank: 1}, conv2d_input: {rank: 2}, conv3d_input: {rank: 3}}
    title: Gradient of a convolution with respect to its input
    doc: >-
      Takes the arguments of the convolution and the gradient of its output. The
      result is itself differentiable to any order.
    args:
      input_size:
        type: shape
        doc: The whole shape of the input, with its batch and channel axes.
      weight:
        type: tensor
        doc: Shape (output channels, channels / groups, kernel axes).
      grad_output: &grad_output
        type: tensor
        doc: The gradient of the convolution's output.
      stride: *stride
      padding: *padding
      dilation: *dilation
      groups: *groups
    returns: A tensor of shape `input_size`.
    body: |
      g, edges = plan_conv_input(rank, input_size, weight, grad_output, stride, padding, dilation, groups)
      return pad_edges(conv_dx(grad_output, weight, None, g), edges, "zeros")

  conv_weight:
    variants: {conv1d_weight: {rank: 1}, conv2d_weight: {rank: 2}, conv3d_weight: {rank: 3}}
    title: Gradient of a convolution with respect to its weight
    doc: >-
      Takes the arguments of the convolution and the gradient of its output. The
      result is itself differentiable to any order.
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
    body: |
      g, edges = plan_conv_weight(rank, input, weight_size, grad_output, stride, padding, dilation, groups)
      return conv_dw(pad_edges(input, edges, "zeros"), grad_output, g)
