doc: |
  A leaky ReLU between an upsampling and a downsampling.

  The activation is piecewise linear, so one code for each upsampled pixel holds its slope: 1
  above zero, -1 at or below it, and 0 where it is clamped. Given the codes, the derivative is
  linear: resample, multiply by the slopes, resample. That is `leak_gate`, and its adjoint is
  itself with the two resamplings turned round. The image is saved only for a filter's gradient.

uses: [activation, fir]

primitives:
  leak:
    doc: |
      Add a bias, resample, apply a leaky ReLU and a clamp, and resample again.

      `codes` is int8, and empty unless `coded`. Its last two axes hold four codes to a byte. Its
      first two, flattened, start with the planes of `x`, grouped and laid out as a kernel likes.
    args: {x: Tensor, fu: Tensor | None, fd: Tensor | None, b: Tensor | None, coded: bool, p: Filtering}
    keeps: codes
    forward: portable_leak(x, fu, fd, b, coded, p)
    facts: {back: backwards(p), half_back: halfway(backwards(p)), a: activation_of(p)}
    let:
      dx: leak_gate(grad, fd, fu, codes, back)
      v: biased(widened(x), b, CHANNELS)
      h: activate(fir(v, fu, p.first), None, a)
      dz: leak_gate(widened(grad), fd, None, codes, half_back)
    grads:
      x: dx
      fu: filter_gradient(fir_df(v, dz, p.first), given(fu))
      fd: filter_gradient(fir_df(h, widened(grad), p.second), given(fd))
      b: bias_gradient(dx, CHANNELS)
    tangents:
      x: leak_gate(tangent, fu, fd, codes, p)
      fu: leak_gate(v, filter_tangent(tangent, given(fu)), fd, codes, p).type_as(x)
      fd: fir(h, filter_tangent(tangent, given(fd)), p.second).type_as(x)
      b: leak_gate(spread(tangent, x, CHANNELS), fu, fd, codes, p)

  leak_gate:
    doc: Resample, multiply by the slopes that `codes` hold, and resample again.
    args: {v: Tensor, fu: Tensor | None, fd: Tensor | None, codes: Tensor, p: Filtering}
    forward: portable_leak_gate(v, fu, fd, codes, p)
    no_gradient: [codes]
    facts: {back: backwards(p), half: halfway(p), half_back: halfway(backwards(p))}
    let:
      h: leak_gate(widened(v), fu, None, codes, half)
      dz: leak_gate(widened(grad), fd, None, codes, half_back)
    grads:
      v: leak_gate(grad, fd, fu, codes, back)
      fu: filter_gradient(fir_df(widened(v), dz, p.first), given(fu))
      fd: filter_gradient(fir_df(h, widened(grad), p.second), given(fd))
    linear: [v]
    tangents:
      fu: leak_gate(v, filter_tangent(tangent, given(fu)), fd, codes, p)
      fd: leak_gate(v, fu, filter_tangent(tangent, given(fd)), codes, p)

functions:
  filtered_lrelu:
    title: A leaky ReLU on an upsampled image
    cites: [stylegan3]
    doc: >-
      StyleGAN3's `filtered_lrelu`, with derivatives of any order through the image, the bias and
      the filters. It adds the bias, upsamples as `upfirdn2d` does with a gain of `up` squared,
      applies a leaky ReLU, the gain and the clamp, and downsamples. With fixed filters it saves
      two bits for each upsampled pixel, and no image. Half precision is summed in float32. The
      result has the dtype and layout of `x`, under autocast too.
    args:
      x: {type: tensor, doc: "Shape (batch, channels, height, width)."}
      fu:
        type: tensor | None
        default: None
        doc: The upsampling filter, as `upfirdn2d` takes it.
      fd:
        type: tensor | None
        default: None
        doc: The downsampling filter, in the same way.
      b: {type: tensor | None, default: None, doc: "One value for each channel, or `None`."}
      up: {type: factors, default: 1, doc: "The upsampling factor. One number, or (width, height)."}
      down: {type: factors, default: 1, doc: "The downsampling factor. One number, or (width, height)."}
      padding:
        type: margins
        default: 0
        doc: >-
          Zeros added around the upsampled image. One number, (width, height), or (left, right, top,
          bottom). A negative number crops.
      gain: {type: number, default: 2**0.5, doc: A positive factor on the leaky ReLU.}
      slope: {type: number, default: 0.2, doc: The slope below zero. It must not be negative.}
      clamp:
        type: number | None
        default: None
        doc: The largest magnitude before downsampling, or `None` for no limit.
      flip_filter:
        type: flag
        default: False
        doc: If `True`, correlate with the filters instead of convolving.
    returns: A tensor of shape (batch, channels, new height, new width).
    checks:
      - check_positive_gain(gain)
    plan: plan_leak(x, fu, fd, b, up, down, padding, gain, slope, clamp, flip_filter)
    body: |
      coded = not is_watched(x, fu, fd, b) and is_tracked(x, fu, fd, b)
      b = None if b is None else b.type_as(x)
      if is_exporting():
          return exported_leak(x, filter_for(fu, x), filter_for(fd, x), b, plan)
      return leak(x, filter_for(fu, x), filter_for(fd, x), b, coded, plan)

checks:
  positive_gain:
    args: {gain: float}
    require: not surely(gain <= 0)
    message: "`gain` must be more than 0, not {gain}."

kernels:
  triton:
    doc: One launch on a GPU, which stores no upsampled image.
    needs: has_short_axes(p)
    leak: {run: "fused_leak(x, fu, fd, b, coded, p)"}
    leak_gate: {run: "fused_leak_gate(v, fu, fd, codes, p)"}
  pieces:
    doc: On a CPU, every step on one piece while it is in cache. No whole upsampled image is made.
    leak:
      needs: can_cut(x)
      pays: has_depthwise_kernel(x)
      run: leak_in_pieces(x, fu, fd, b, coded, p)
    leak_gate:
      needs: can_cut(v)
      pays: has_depthwise_kernel(v)
      run: leak_gate_in_pieces(v, fu, fd, codes, p)
  planes:
    doc: On any device, a few planes at a time, so that only their upsampled images are stored.
    leak:
      needs: x.numel() > 0
      pays: has_many_parts(x, p)
      run: leak_by_planes(x, fu, fd, b, coded, p)
    leak_gate:
      needs: v.numel() > 0
      pays: has_many_parts(v, p)
      run: leak_gate_by_planes(v, fu, fd, codes, p)
