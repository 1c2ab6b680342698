doc: |
  A convolution between an upsampling and a downsampling.

  Insert zeros, pad, filter, convolve, filter again, and keep every so many pixels. Filters and
  convolutions commute, so the convolution can take the stride itself, and never meets an inserted
  zero or makes a dropped pixel. It is made of other ops, and has their derivatives.

uses: [fir]

functions:
  conv2d_resample:
    title: Convolution with upsampling or downsampling
    cites: [stylegan2]
    doc: >-
      StyleGAN's `conv2d_resample`, with derivatives of any order. It upsamples as `upsample2d`
      does, pads, convolves, and downsamples as `downsample2d` does. The image is padded only once,
      so nothing is cut off between the steps.
    args:
      x: {type: tensor, doc: "Shape (batch, channels, height, width)."}
      w: {type: tensor, doc: "Shape (output channels, channels / groups, height, width)."}
      f:
        type: tensor | None
        default: None
        doc: >-
          The low-pass filter, as `setup_filter` gives it. `None` means no filtering. It is not
          used if `up` and `down` are 1.
      up: {type: factors, default: 1, doc: "The upsampling factor. One number, or (width, height)."}
      down: {type: factors, default: 1, doc: "The downsampling factor. One number, or (width, height)."}
      padding:
        type: margins
        default: 0
        doc: >-
          Zeros added around the upsampled image. One number, (width, height), or (left, right, top,
          bottom). A negative number crops.
      groups: {type: count, default: 1, doc: The number of independent blocks of channels.}
      flip_weight:
        type: flag
        default: True
        doc: If `True`, correlate with `w`, as `conv2d` does. If `False`, convolve.
      flip_filter:
        type: flag
        default: False
        doc: If `True`, correlate with the filter instead of convolving.
    returns: A tensor of shape (batch, output channels, new height, new width).
    autocast: {x: autocast(x), w: autocast(w)}
    checks:
      - check_alike(w, "w", x, "x")
    plan: plan_steps(x, w, "w", f, "f", up, down, padding, groups, flip_weight, flip_filter)
    body: return take_steps(x, w, f, plan)

checks:
  layer_weight:
    args: {shape: Ints, name: str}
    require: len(shape) == 4 and all(size > 0 for size in shape)
    message: "`{name}` must have 4 axes, and none that is empty, but its shape is {shape}."
  layer_groups:
    args: {outputs: int, name: str, groups: int}
    require: outputs % groups == 0
    message: "`groups` is {groups}, which does not divide the {outputs} output channels of `{name}`."
  layer_channels:
    args: {channels: int, expected: int, name: str, shape: Ints}
    require: channels == expected
    message: "`x` has {channels} channels, but `{name}`, of shape {shape}, takes {expected}."
  layer_fits:
    args: {name: str, kernel: Ints, padded: Ints}
    require: all(k <= size for k, size in zip(kernel, padded))
    message: >-
      `{name}` spans {kernel} pixels, but with this `padding` the image that it meets has
      only {padded}.
