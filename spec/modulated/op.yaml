doc: |
  A convolution whose weight is scaled for each sample, and then normalised.

  Scaling the weight by input channel is the same as scaling the image, and normalising it scales
  the result. So all samples share one convolution, between two scalings by channel. A scaling is
  bilinear. Its adjoint in the image is itself, and its adjoint in the factors is `channel_dot`,
  whose own gradients are scalings again.

uses: [fir, resampled]

primitives:
  channel_scale:
    doc: |
      Each plane of `x` times its factor in `s`, plus noise that the channels share.

      `s` is (batch, channels), and `noise` broadcasts to (batch, 1, height, width). Both are
      float32 if `x` is narrower.
    args: {x: Tensor, s: Tensor, noise: Tensor | None}
    forward: portable_scale(x, s, noise)
    facts: {noise_shape: shape_if_given(noise)}
    grads:
      x: channel_scale(grad, s, None)
      s: channel_dot(grad, x)
      noise: noise_gradient(grad, noise_shape)
    tangents:
      x: channel_scale(tangent, s, None)
      s: channel_scale(x, tangent, None)
      noise: tangent.type_as(x).expand(x.shape)

  channel_dot:
    doc: The sum of `a * b` over each plane. It is float32 if they are narrower.
    args: {a: Tensor, b: Tensor}
    forward: portable_channel_dot(a, b)
    grads:
      a: channel_scale(b, grad, None)
      b: channel_scale(a, grad, None)
    linear: [a, b]

functions:
  modulated_conv2d:
    title: Convolution with a style for each sample
    cites: [stylegan2, stylegan3]
    doc: >-
      The layer of StyleGAN2 and StyleGAN3, with derivatives of any order. For each sample, the
      weight's input channels are multiplied by the styles. To demodulate, each output channel's
      weights are then divided by the square root of their sum of squares plus 1e-8. No weight is
      built for each sample, but training saves three images: `x`, `x` scaled, and the convolution's
      result. The result has the dtype of `x`, or autocast's, and the other tensors
      may have any floating-point dtype. In float16, no intermediate value is larger than `x` or
      than the convolution with the finished weight.
    args:
      x: {type: tensor, doc: "Shape (batch, channels, height, width)."}
      weight: {type: tensor, doc: "Shape (output channels, channels, height, width)."}
      styles: {type: tensor, doc: "Shape (batch, channels)."}
      noise:
        type: tensor | None
        default: None
        doc: >-
          Added to the result. Any shape that broadcasts to the result's, usually (height, width)
          or (batch, 1, height, width).
      up: {type: factors, default: 1, doc: "The upsampling factor. One number, or (width, height)."}
      down: {type: factors, default: 1, doc: "The downsampling factor. One number, or (width, height)."}
      padding:
        type: margins
        default: 0
        doc: >-
          Zeros added around the upsampled image. One number, (width, height), or (left, right, top,
          bottom). A negative number crops.
      resample_filter:
        type: tensor | None
        default: None
        doc: The low-pass filter for `up` and `down`, as `conv2d_resample` takes it.
      demodulate: {type: flag, default: True, doc: "If `True`, normalise the scaled weight."}
      flip_weight:
        type: flag
        default: True
        doc: If `True`, correlate with `weight`, as `conv2d` does. If `False`, convolve.
      input_gain:
        type: tensor | None
        default: None
        doc: >-
          A factor on `x` that demodulation does not undo. Any shape that broadcasts to (batch,
          channels).
    returns: A tensor of shape (batch, output channels, new height, new width).
    autocast: {x: autocast(x)}
    plan: >-
      plan_modulation(x, weight, styles, noise, up, down, padding, resample_filter, flip_weight,
      input_gain)
    body: |
      w, s, d = factors_for(x, weight, styles, input_gain, demodulate)
      y = take_steps(channel_scale(x, s, None), w, resample_filter, plan.steps)
      return finished(y, d, noise, plan.shares_noise)

checks:
  styles_shape:
    args: {shape: Ints, expected: Ints}
    require: len(shape) == 2 and all(a == b for a, b in zip(shape, expected))
    message: >-
      `styles` must have shape {expected}, one value for each sample and channel of `x`, but its
      shape is {shape}.
  broadcasts:
    args: {shape: Ints, name: str, whole: Ints}
    require: >-
      len(shape) <= len(whole)
      and all(a == b or a == 1 for a, b in zip(shape, whole[len(whole) - len(shape):]))
    message: "`{name}` must broadcast to shape {whole}, but its shape is {shape}."

kernels:
  stock_node:
    doc: Stock's own graph node, where one of ours costs more than the passes that it saves.
    pure: true
    channel_scale.node:
      needs: not is_half(x)
      pays: stock_scale_pays(x)
      run: portable_scale(x, s, noise)
  triton:
    doc: One launch on a GPU, which reads and writes each image once.
    channel_scale: {run: "fused_scale(x, s, noise)"}
    channel_dot: {run: "fused_dot(a, b)"}
    channel_scale.grads:
      among: [s]
      run: fused_scale_grads(grad, x, s if want_x else None, noise_shape if want_noise else None)
  direct:
    doc: One of stock's kernels, which makes no image but the result.
    channel_scale: {run: "direct_scale(x, s, noise)"}
    channel_dot:
      needs: are_plain_planes(a, b)
      run: direct_channel_dot(a, b)
  slabs:
    doc: On a CPU, a few rows at a time, whose products add up in a buffer that stays in cache.
    channel_dot:
      needs: a.is_cpu and a.numel() > 0
      run: channel_dot_in_slabs(a, b)
