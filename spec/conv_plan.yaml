doc: |
  Checks and plans for the public convolutions.

  A plan reduces a call to one ordinary convolution or its adjoint. What that
  cannot express, such as uneven padding, becomes padding or cropping around it.

records:
  ConvPlan:
    doc: How to run one call. The edges pad the input and crop the output.
    fields:
      g: Geometry
      transposed: bool
      unbatched: bool
      is_complex: bool
      input_edges: ints
      output_edges: ints
      padding_mode: str

helpers:
  read_input_shape:
    doc: The shape of the input, with a batch axis even if it has none.
    args: {input: tensor, rank: int}
    returns: ints
    checks:
      input_rank:
        require: input.ndim in [rank + 1, rank + 2]
        message: >-
          `input` must have {rank + 2} axes, or {rank + 1} without a batch, but its
          shape is {input.shape}.
      input_empty:
        require: all(shape[Image.size:] > 0) or shape[Image.batch] == 0
        message: "`input` must have no empty spatial axis, but its shape is {input.shape}."
    body: |
      check_tensor(input, "input")
      check(input_rank)
      shape = input.shape if input.ndim == rank + 2 else [1, *input.shape]
      check(input_empty)
      return shape

  check_filter:
    doc: Reject a filter shape that cannot serve this rank and these groups.
    args: {shape: ints, name: str, rank: int, groups: int}
    checks:
      weight_rank:
        require: len(shape) == rank + 2
        message: "`{name}` must have {rank + 2} axes, but its shape is {shape}."
      weight_empty:
        require: shape[Filter.filters] > 0 and all(shape[Filter.size:] > 0)
        message: "`{name}` must not be empty, but its shape is {shape}."
      groups:
        require: shape[Filter.filters] % groups == 0
        message: >-
          `groups` is {groups}, which does not divide the first axis of `{name}`, of
          size {shape[Filter.filters]}.

  check_channels:
    doc: Reject an input whose channels are not those that the filter takes.
    args: {channels: int, expected: int, weight_shape: ints, groups: int}
    checks:
      channels:
        require: channels == expected
        message: >-
          `input` has {channels} channels, but a `weight` of shape {weight_shape}
          with `groups` = {groups} takes {expected}.

  check_bias:
    doc: Reject a bias that is not one value for each output channel.
    args: {bias: tensor | None, channels: int, input: tensor}
    checks:
      bias_shape:
        require: bias.ndim == 1 and bias.shape[0] == channels
        message: >-
          `bias` must have shape {[channels]}, one value for each output channel, but
          its shape is {bias.shape}.
    body: |
      if bias is not None:
          check_tensor(bias, "bias")
          check(bias_shape)
          check_alike(bias, "bias", input, "input")

  is_complex_dtype:
    doc: Whether a tensor holds complex numbers.
    args: {x: tensor}
    returns: bool
    body: return dtype_of(x) in ["complex32", "complex64", "complex128"]

  forward_geometry:
    doc: The geometry of an ordinary convolution, and the padding left for `pad_edges`.
    args:
      like: tensor
      shape: ints
      weight_shape: ints
      stride: any
      padding: any
      dilation: any
      groups: int
      padding_mode: str
    returns: tuple[Geometry, ints]
    checks:
      same_stride:
        require: not is_text(padding) or padding != "same" or all(steps == 1)
        message: >-
          `padding` = "same" needs a `stride` of 1, not {steps}. "same_upper" and
          "same_lower" take any stride.
      kernel_fits:
        require: all(span <= size + before + after)
        message: >-
          The kernel of `weight` spans {span} with its dilation, which is more than
          the padded size of `input`, {size + before + after}.
      edge_fits:
        require: all(max(before, after) <= most)
        message: >-
          `padding` of {max(before, after)} is more than the {most} that
          `padding_mode` = "{padding_mode}" can take from an `input` of size {size}.
    body: |
      size = shape[Image.size:]
      kernel_size = weight_shape[Filter.size:]
      rank = len(size)
      check_channels(shape[Image.channels], weight_shape[Filter.depth] * groups, weight_shape, groups)
      steps = read_per_axis(stride, "stride", rank, 1)
      gaps = read_per_axis(dilation, "dilation", rank, 1)
      span = kernel_span(kernel_size, gaps)
      total = max(span - 1 - (size - 1) % steps, 0) if is_same(padding) else span
      before, after = read_padding(padding, total)
      check(same_stride)
      check(kernel_fits)
      if padding_mode in ["reflect", "circular"]:
          most = size - 1 if padding_mode == "reflect" else size
          check(edge_fits)
      inner = min(before, after) if padding_mode == "zeros" else repeat(0, rank)
      g = make_geometry(size + before + after - 2 * inner, kernel_size, steps, inner, gaps, groups)
      return with_route(like, shape[Image.batch], weight_shape, g), edge_list(before - inner, after - inner)

  plan_conv:
    doc: Check and plan a convolution.
    memoize: true
    args:
      rank: int
      input: tensor
      weight: Filter
      bias: tensor | None
      stride: any
      padding: any
      dilation: any
      groups: any
      padding_mode: any
    returns: ConvPlan
    body: |
      shape = read_input_shape(input, rank)
      check_tensor(weight, "weight")
      count = read_count(groups, "groups")
      check_filter(weight.shape, "weight", rank, count)
      check_alike(weight, "weight", input, "input")
      check_bias(bias, weight.filters, input)
      check_choice(padding_mode, "padding_mode", ["zeros", "reflect", "replicate", "circular"])
      g, edges = forward_geometry(input, shape, weight.shape, stride, padding, dilation, count, padding_mode)
      return ConvPlan(
          g=g, transposed=False, unbatched=input.ndim == rank + 1, is_complex=is_complex_dtype(input),
          input_edges=edges, output_edges=[], padding_mode=padding_mode,
      )

  transposed_extent:
    doc: The pixels that a transposed convolution drops in front, and the size it keeps.
    args: {size: ints, span: ints, stride: ints, dilation: ints, padding: any, output_padding: any, output_size: any}
    returns: tuple[ints, ints]
    checks:
      output_padding:
        require: all(extra < max(stride, dilation))
        message: >-
          `output_padding` must be less than the larger of `stride` and `dilation`,
          {max(stride, dilation)}, not {extra}.
      one_of_two:
        require: all(extra == 0)
        message: Give `output_size` or `output_padding`, not both. `output_padding` is {extra}.
      reachable:
        require: all(kept >= least) and all(kept <= most)
        message: >-
          `output_size` is {kept}, but an `input` of size {size} can reach only
          {max(least, 1)} to {most}.
      output_empty:
        require: all(kept >= 1)
        message: >-
          `padding` leaves no output: an `input` of size {size} would give size {kept}.
    body: |
      rank = len(size)
      full = (size - 1) * stride + span
      extra = read_per_axis(output_padding, "output_padding", rank, 0)
      check(output_padding)
      if is_same(padding):
          least = (size - 1) * stride + 1
          most = size * stride
          kept: ints = most
      else:
          before, after = read_padding(padding, full)
          least = full - before - after
          most = least + max(stride, dilation) - 1
          kept = least + extra
      if output_size is not None:
          check(one_of_two)
          kept = read_per_axis(output_size, "output_size", rank, 1)
          check(reachable)
      check(output_empty)
      return read_padding(padding, max(full + extra - kept, 0))[0], kept

  plan_conv_transpose:
    doc: Check and plan a transposed convolution.
    memoize: true
    args:
      rank: int
      input: tensor
      weight: Filter
      bias: tensor | None
      stride: any
      padding: any
      output_padding: any
      groups: any
      dilation: any
      output_size: any
    returns: ConvPlan
    body: |
      shape = read_input_shape(input, rank)
      check_tensor(weight, "weight")
      count = read_count(groups, "groups")
      check_filter(weight.shape, "weight", rank, count)
      check_alike(weight, "weight", input, "input")
      check_channels(shape[Image.channels], weight.filters, weight.shape, count)
      check_bias(bias, weight.depth * count, input)
      size = shape[Image.size:]
      steps = read_per_axis(stride, "stride", rank, 1)
      gaps = read_per_axis(dilation, "dilation", rank, 1)
      span = kernel_span(weight.size, gaps)
      before, kept = transposed_extent(size, span, steps, gaps, padding, output_padding, output_size)
      # An ordinary adjoint drops as much behind as in front, less up to one stride.
      # To drop more, crop the output. To drop less, extend the input with zeros.
      computed = max(kept, (size - 1) * steps + span - 2 * before)
      g = make_geometry(computed, weight.size, steps, before, gaps, count)
      return ConvPlan(
          g=with_route(input, shape[Image.batch], weight.shape, g),
          transposed=True, unbatched=input.ndim == rank + 1, is_complex=is_complex_dtype(input),
          input_edges=edge_list(repeat(0, rank), g.output_size - size),
          output_edges=edge_list(repeat(0, rank), kept - computed), padding_mode="zeros",
      )

  gradient_geometry:
    doc: As `forward_geometry`, for the convolution whose output has this gradient.
    args: {grad_output: tensor, shape: ints, weight_shape: ints, stride: any, padding: any, dilation: any, groups: int}
    returns: tuple[Geometry, ints]
    checks:
      real_gradient:
        require: not is_complex_dtype(grad_output)
        message: "`grad_output` must be real, but its dtype is {dtype_of(grad_output)}."
      gradient_shape:
        require: grad_output.ndim == len(expected) and all(grad_output.shape == expected)
        message: >-
          `grad_output` must have the shape of the convolution's output, {expected},
          but its shape is {grad_output.shape}.
    body: |
      check(real_gradient)
      g, edges = forward_geometry(grad_output, shape, weight_shape, stride, padding, dilation, groups, "zeros")
      expected = [shape[Image.batch], weight_shape[Filter.filters], *g.output_size]
      check(gradient_shape)
      return g, edges

  plan_conv_input:
    doc: Check and plan the gradient of a convolution's input.
    memoize: true
    args: {rank: int, input_size: any, weight: tensor, grad_output: tensor, stride: any, padding: any, dilation: any, groups: any}
    returns: tuple[Geometry, ints]
    body: |
      shape = read_shape(input_size, "input_size", rank + 2)
      check_tensor(weight, "weight")
      check_tensor(grad_output, "grad_output")
      count = read_count(groups, "groups")
      check_filter(weight.shape, "weight", rank, count)
      check_alike(weight, "weight", grad_output, "grad_output")
      g, edges = gradient_geometry(grad_output, shape, weight.shape, stride, padding, dilation, count)
      return g, -edges

  plan_conv_weight:
    doc: Check and plan the gradient of a convolution's weight.
    memoize: true
    args: {rank: int, input: tensor, weight_size: any, grad_output: tensor, stride: any, padding: any, dilation: any, groups: any}
    returns: tuple[Geometry, ints]
    checks:
      batched:
        require: input.ndim == rank + 2
        message: "`input` must have {rank + 2} axes, but its shape is {input.shape}."
    body: |
      check_tensor(input, "input")
      check(batched)
      weight_shape = read_shape(weight_size, "weight_size", rank + 2)
      check_tensor(grad_output, "grad_output")
      count = read_count(groups, "groups")
      check_filter(weight_shape, "weight_size", rank, count)
      check_alike(input, "input", grad_output, "grad_output")
      return gradient_geometry(grad_output, input.shape, weight_shape, stride, padding, dilation, count)
