doc: Calls of `filtered_lrelu`. Upsampled values are exact, so rounding moves none over a kink.

cases:
  filtered_lrelu:
    call: filtered_lrelu
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}, fu: {shape: [4], fill: smooth}, fd: {shape: [4], fill: smooth}, b: {shape: [2], fill: spread}, up: 2, down: 2, padding: [3, 2, 3, 2], gain: 0.25, clamp: 0.6}
  filtered_lrelu_defaults:
    call: filtered_lrelu
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}}
  filtered_lrelu_radial:
    call: filtered_lrelu
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}, fu: {shape: [6], fill: smooth}, fd: {shape: [3, 4], fill: smooth}, up: 4, down: 2, padding: [-1, -2, 1, -3], gain: 0.0625, flip_filter: true}
  filtered_lrelu_uneven:
    call: filtered_lrelu
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}, fu: {shape: [2, 3], fill: smooth}, fd: {shape: [2], fill: smooth}, up: [2, 1], down: [3, 2], padding: [1, 2], gain: 0.5, slope: 0, clamp: 0.4}
  filtered_lrelu_no_filters:
    call: filtered_lrelu
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}, b: {shape: [2], fill: spread}, gain: 1, slope: 1, clamp: 1}
  filtered_lrelu_channels_last:
    call: filtered_lrelu
    args: {x: {shape: [2, 3, 3, 4], fill: smooth, layout: channels_last}, fu: {shape: [3], fill: smooth}, up: 2, padding: 1, gain: 0.25}
  filtered_lrelu_on_kinks:
    call: filtered_lrelu
    args: {x: {shape: [1, 2, 3, 4]}, fu: {shape: [2, 2]}, up: 2, gain: 0.25, slope: 0.5, clamp: 2}
  filtered_lrelu_empty_batch:
    call: filtered_lrelu
    args: {x: {shape: [0, 2, 3, 4]}, fd: {shape: [3], fill: smooth}, b: {shape: [2]}, up: 2, down: 2}
  filtered_lrelu_no_gain:
    call: filtered_lrelu
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}, gain: 0}
    fails: positive_gain
    message: '`gain` must be more than 0, not 0.'
  filtered_lrelu_negative_slope:
    call: filtered_lrelu
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}, slope: -0.5}
    fails: not_negative
    message: '`slope` must be at least 0, not -0.5.'
  filtered_lrelu_long_bias:
    call: filtered_lrelu
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}, b: {shape: [3]}}
    fails: bias_length
    message: '`b` must have one axis of size 2 to match `x`, but its shape is (3).'
  filtered_lrelu_large_filter:
    call: filtered_lrelu
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}, fu: {shape: [2]}, fd: {shape: [6]}, up: 2}
    fails: filter_fits
    message: '`fd` spans (6, 6) pixels, but with this `padding` the image that it filters has only (5, 7).'
