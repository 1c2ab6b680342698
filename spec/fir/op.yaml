doc: |
  Resampling an image with a FIR filter.

  Insert zeros between the pixels, pad, filter, and keep every so many pixels. That is bilinear
  in the image and a 2-D filter. Its adjoint in the image is the same op, with `up` and `down`
  swapped and the filter flipped. Its adjoint in the filter is `fir_df`, whose own gradients are
  `fir` again. A separable filter stands for its outer product with itself.

primitives:
  fir:
    doc: The resampled image. `f` is 2-D, separable or absent, and float32 if `x` is narrower.
    args: {x: Tensor, f: Tensor | None, r: Resampling}
    forward: portable_fir(x, f, r)
    facts: {back: adjoint(r)}
    grads:
      x: fir(grad, f, back)
      f: filter_gradient(fir_df(x, grad, r), given(f))
    linear: [x]
    tangents:
      f: fir(x, filter_tangent(tangent, given(f)), r)

  fir_df:
    doc: The adjoint of `fir` in a 2-D filter.
    args: {x: Tensor, gy: Tensor, r: Resampling}
    forward: portable_fir_df(x, gy, r)
    facts: {back: adjoint(r)}
    grads:
      x: fir(gy, grad, back)
      gy: fir(x, grad, r)
    linear: [x, gy]

functions:
  upfirdn2d:
    title: Upsample, pad, filter and downsample an image
    cites: [stylegan2]
    doc: >-
      StyleGAN's `upfirdn2d`, with derivatives of any order through the image and the filter.
      It puts `up` - 1 zeros after each pixel, pads the image, convolves each channel with the
      filter, and keeps every `down`-th pixel. The image is saved for the backward pass only if the
      filter needs a gradient. Half precision is summed in float32. The result has the dtype and
      layout of `x`, under autocast too.
    args:
      x: &x {type: tensor, doc: "Shape (batch, channels, height, width)."}
      f: &f
        type: tensor | None
        doc: >-
          The filter. Shape (height, width), or (taps) for one that runs along both axes in
          turn. `None` means no filtering.
      up: &up
        type: factors
        default: 1
        doc: The upsampling factor. One number, or (width, height).
      down: &down
        type: factors
        default: 1
        doc: The downsampling factor. One number, or (width, height).
      padding:
        type: margins
        default: 0
        doc: >-
          Zeros added around the upsampled image. One number, (width, height), or (left, right, top,
          bottom). A negative number crops.
      flip_filter: &flip
        type: flag
        default: False
        doc: If `True`, correlate with the filter instead of convolving.
      gain: &gain {type: number, default: 1, doc: A factor on the result.}
    returns: &image A tensor of shape (batch, channels, new height, new width).
    plan: plan_resampling(x, f, up, down, padding, flip_filter, gain)
    body: &body return apply_fir(x, filter_for(f, x), plan)

  filter2d:
    title: Filter an image and keep its size
    cites: [stylegan2]
    doc: Calls `upfirdn2d` with the padding that keeps the size.
    args:
      x: *x
      f: *f
      padding: &more
        type: margins
        default: 0
        doc: Further padding, as `upfirdn2d` takes it.
      flip_filter: *flip
      gain: *gain
    returns: *image
    plan: plan_centred(x, f, [1, 1], [1, 1], padding, flip_filter, gain)
    body: *body

  upsample2d:
    title: Upsample an image with a filter
    cites: [stylegan2]
    doc: >-
      Calls `upfirdn2d` with the padding that multiplies the size by `up`, and the gain that
      makes up for the inserted zeros.
    args:
      x: *x
      f: *f
      up: {type: factors, default: 2, doc: "The factor. One number, or (width, height)."}
      padding: *more
      flip_filter: *flip
      gain: *gain
    returns: *image
    plan: plan_centred(x, f, up, [1, 1], padding, flip_filter, gain)
    body: *body

  downsample2d:
    title: Downsample an image with a filter
    cites: [stylegan2]
    doc: Calls `upfirdn2d` with the padding that divides the size by `down`.
    args:
      x: *x
      f: *f
      down: {type: factors, default: 2, doc: "The factor. One number, or (width, height)."}
      padding: *more
      flip_filter: *flip
      gain: *gain
    returns: *image
    plan: plan_centred(x, f, [1, 1], down, padding, flip_filter, gain)
    body: *body

  setup_filter:
    title: Prepare a filter for resampling
    cites: [stylegan2]
    doc: >-
      Turns some weights, or taps, into a filter for `upfirdn2d` and its relatives. A floating-point
      tensor keeps its dtype and its gradients. Anything else becomes float32.
    args:
      f:
        type: taps
        doc: A number, a vector or a matrix of taps, as a tensor or not. `None` means 1.
      device:
        type: device | None
        default: None
        doc: Where the result goes. `None` leaves a tensor where it is, and means the CPU otherwise.
      normalize: {type: flag, default: True, doc: "If `True`, scale the taps to a sum of 1."}
      flip_filter: {type: flag, default: False, doc: "If `True`, reverse the taps."}
      gain: {type: number, default: 1, doc: A factor on every image that is filtered.}
      separable:
        type: flag | None
        default: None
        doc: >-
          If `True`, a vector stays one. If `False`, it becomes its outer product with itself.
          `None` keeps a vector of 8 or more taps.
    returns: A tensor of shape (taps) or (height, width).
    plan: stays_separable(f, separable, gain)
    body: return to_device(prepared(f, plan, normalize, flip_filter, gain), device)

types:
  taps:
    takes: Any
    is_tensor: true
    convert: to_tensor(1 if value is None else value)
    read: check_taps(value, name)
  device: {takes: "str | torch.device", convert: device_name(value), read: "read_device(value, name)"}
  factors: {takes: "int | Sequence[int]", read: "read_factors(value, name)"}
  margins: {takes: "int | Sequence[int]", read: "read_margins(value, name)"}

checks:
  taps:
    args: {value: Any, name: str}
    require: is_tensor(value)
    message: "`{name}` must be a number, or a vector or matrix of numbers, not {describe(value)}."
  named_device:
    args: {value: Any, name: str}
    require: is_text(value)
    message: "`{name}` must be a device or its name, not {describe(value)}."
  factors:
    args: {value: Any, name: str, most: int}
    require: >-
      are_whole(value) and len(to_ints(value)) in [1, 2]
      and min(to_ints(value)) >= 1 and max(to_ints(value)) <= most
    message: >-
      `{name}` must be one or two whole numbers from 1 to {most}, not {describe(value)}.
  margins:
    args: {value: Any, name: str}
    require: are_whole(value) and len(to_ints(value)) in [1, 2, 4]
    message: "`{name}` must be one, two or four whole numbers, not {describe(value)}."
  planar:
    args: {shape: Ints}
    require: len(shape) == 4 and all(size > 0 for size in shape[CHANNELS:])
    message: "`x` must have 4 axes, of which only the first may be empty, but its shape is {shape}."
  filter_shape:
    args: {shape: Ints, name: str}
    require: len(shape) in [1, 2] and all(size > 0 for size in shape)
    message: "`{name}` must have 1 or 2 axes, and none that is empty, but its shape is {shape}."
  filter_fits:
    args: {name: str, taps: Ints, padded: Ints}
    require: all(k <= size for k, size in zip(taps, padded))
    message: >-
      `{name}` spans {taps} pixels, but with this `padding` the image that it filters has
      only {padded}.
  countable:
    args: {spans: Ints, most: int}
    require: not surely(1.0 * spans[0] * spans[1] > most)
    message: >-
      With this `up` and `padding`, a channel of `x` would span {spans} pixels. At most
      {most} are allowed.
  separable_shape:
    args: {shape: Ints}
    require: len(shape) < 2
    message: "`separable` is true, so `f` must be a vector, but its shape is {shape}."
  separable_gain:
    args: {gain: float}
    require: gain >= 0
    message: "A separable filter runs twice, so its `gain` must be at least 0, not {gain}."

kernels:
  triton:
    doc: One launch on a GPU, or two for a long separable filter. It skips the inserted zeros.
    fir: {run: "fused_fir(x, f, r, x.dtype)"}
  at_once:
    doc: A small image that is both upsampled and downsampled, in one call and not one per phase.
    fir:
      needs: x.is_cpu
      pays: has_small_phases(x, r)
      run: fir_at_once(x, f, r)
  pieces:
    doc: On a CPU, pieces that stay in cache, with their planes side by side in the vectors.
    fir:
      needs: can_cut(x)
      pays: f is not None and turning_pays(x, r)
      run: fir_in_pieces(x, f, r)
