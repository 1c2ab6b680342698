doc: Calls of `conv2d_resample`, with one for each order of its steps.

cases:
  conv2d_resample:
    call: conv2d_resample
    args: {x: {shape: [2, 2, 3, 4], fill: smooth}, w: {shape: [3, 2, 3, 3], fill: smooth}, f: {shape: [4, 4], fill: smooth}, up: 2, padding: 1, flip_weight: false}
  conv2d_resample_down:
    call: conv2d_resample
    args: {x: {shape: [2, 2, 5, 6], fill: smooth, layout: channels_last}, w: {shape: [3, 2, 3, 2], fill: smooth}, f: {shape: [3], fill: smooth}, down: 2, padding: [1, 0], flip_filter: true}
  conv2d_resample_both_ways_in_groups:
    call: conv2d_resample
    args: {x: {shape: [1, 4, 3, 3], fill: smooth}, w: {shape: [6, 2, 2, 3], fill: smooth}, f: {shape: [2, 3], fill: smooth}, up: [3, 2], down: 2, padding: [2, -1, 0, 1], groups: 2}
  conv2d_resample_point_up:
    call: conv2d_resample
    args: {x: {shape: [2, 2, 3, 2], fill: smooth}, w: {shape: [3, 2, 1, 1], fill: smooth}, up: 2}
  conv2d_resample_point_down:
    call: conv2d_resample
    args: {x: {shape: [2, 2, 4, 5], fill: smooth}, w: {shape: [3, 2, 1, 1], fill: smooth}, f: {shape: [4], fill: smooth}, down: 2}
  conv2d_resample_cropped:
    call: conv2d_resample
    args: {x: {shape: [2, 2, 4, 5], fill: smooth}, w: {shape: [1, 2, 2, 3], fill: smooth}, padding: [-1, 2, 1, 0], flip_weight: false}
  conv2d_resample_flat_weight:
    call: conv2d_resample
    args: {x: {shape: [2, 2, 4, 5]}, w: {shape: [3, 2, 3]}}
    fails: layer_weight
    message: '`w` must have 4 axes, and none that is empty, but its shape is (3, 2, 3).'
  conv2d_resample_uneven_groups:
    call: conv2d_resample
    args: {x: {shape: [2, 2, 4, 5]}, w: {shape: [3, 1, 3, 3]}, groups: 2}
    fails: layer_groups
    message: '`groups` is 2, which does not divide the 3 output channels of `w`.'
  conv2d_resample_other_channels:
    call: conv2d_resample
    args: {x: {shape: [2, 2, 4, 5]}, w: {shape: [3, 4, 3, 3]}}
    fails: layer_channels
    message: '`x` has 2 channels, but `w`, of shape (3, 4, 3, 3), takes 4.'
  conv2d_resample_large_kernel:
    call: conv2d_resample
    args: {x: {shape: [2, 2, 2, 5]}, w: {shape: [3, 2, 5, 5]}, f: {shape: [4]}, up: 2}
    fails: layer_fits
    message: '`w` spans (5, 5) pixels, but with this `padding` the image that it meets has only (4, 10).'
