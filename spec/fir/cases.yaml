doc: Calls of the FIR ops.

cases:
  upfirdn2d:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [4, 4], fill: spread}, up: 2, padding: [2, 1, 2, 1]}
  upfirdn2d_blur:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [3, 2], fill: spread}, padding: 1, flip_filter: true, gain: -0.5}
  upfirdn2d_down:
    call: upfirdn2d
    args: {x: {shape: [1, 3, 7, 8]}, f: {shape: [4, 3], fill: spread}, down: [3, 2], padding: [1, 2]}
  upfirdn2d_separable:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [5], fill: spread}, up: [2, 3], padding: [3, 1, 0, 2], gain: 0.25}
  upfirdn2d_up_and_down:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [4, 5], fill: spread}, up: [3, 2], down: [2, 3], padding: [2, 0, 1, 3]}
  upfirdn2d_crossed:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [3], fill: spread}, up: [2, 1], down: [1, 2], padding: 1}
  upfirdn2d_short_filter:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [2, 1], fill: spread}, up: 3, down: 2}
  upfirdn2d_cropped:
    call: upfirdn2d
    args: {x: {shape: [1, 2, 6, 6]}, f: {shape: [3, 3], fill: spread}, up: 2, padding: [-3, -2, -4, 5]}
  upfirdn2d_wide_padding:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [2, 2], fill: spread}, down: 2, padding: [5, 4, 3, 6]}
  upfirdn2d_only_padding:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [2, 2], fill: spread}, padding: [-6, 5, 0, 0]}
  upfirdn2d_no_filter:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: null, up: 2, padding: [1, -1, 0, 2], gain: 3}
  upfirdn2d_no_filter_down:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: null, down: [2, 3], padding: [1, -1, 0, 2]}
  upfirdn2d_channels_last:
    call: upfirdn2d
    args: {x: {shape: [2, 3, 4, 5], layout: channels_last}, f: {shape: [4], fill: spread}, down: 2, padding: 2}
  upfirdn2d_gapped:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5], layout: gapped}, f: {shape: [2, 3], fill: spread}, up: 2}
  upfirdn2d_empty_batch:
    call: upfirdn2d
    args: {x: {shape: [0, 2, 4, 5]}, f: {shape: [3], fill: spread}, up: 2, down: [1, 3]}
  filter2d:
    call: filter2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [4, 3], fill: spread}}
  upsample2d:
    call: upsample2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [4, 4], fill: spread}}
  upsample2d_uneven:
    call: upsample2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [5], fill: spread}, up: [3, 2], padding: [1, 0], gain: 0.125}
  downsample2d:
    call: downsample2d
    args: {x: {shape: [2, 2, 4, 6]}, f: {shape: [4, 4], fill: spread}}
  downsample2d_uneven:
    call: downsample2d
    args: {x: {shape: [1, 2, 6, 6]}, f: {shape: [3], fill: spread}, down: [3, 2], padding: [1, 0], flip_filter: true}
  setup_filter:
    call: setup_filter
    args: {f: {shape: [4]}}
  setup_filter_long:
    call: setup_filter
    args: {f: {shape: [8]}, gain: 4, flip_filter: true, normalize: false}
  setup_filter_matrix:
    call: setup_filter
    args: {f: {shape: [2, 2]}, gain: 3, flip_filter: true}
  setup_filter_kept_separable:
    call: setup_filter
    args: {f: {shape: [4]}, separable: true}
  upfirdn2d_three_axes:
    call: upfirdn2d
    args: {x: {shape: [2, 4, 5]}, f: null}
    fails: planar
    message: '`x` must have 4 axes, of which only the first may be empty, but its shape is (2, 4, 5).'
  upfirdn2d_deep_filter:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [1, 3, 3]}}
    fails: filter_shape
    message: '`f` must have 1 or 2 axes, and none that is empty, but its shape is (1, 3, 3).'
  upfirdn2d_large_filter:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: {shape: [6]}, padding: [1, 0]}
    fails: filter_fits
    message: '`f` spans (6, 6) pixels, but with this `padding` the image that it filters has only (4, 7).'
  upfirdn2d_no_factor:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: null, up: [2, 0]}
    fails: factors
    message: '`up` must be one or two whole numbers from 1 to 65536, not (2, 0).'
  upfirdn2d_huge_down:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: null, down: 1000000}
    fails: factors
    message: '`down` must be one or two whole numbers from 1 to 65536, not 1000000.'
  upfirdn2d_huge_up:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: null, up: 20000}
    fails: countable
    message: 'With this `up` and `padding`, a channel of `x` would span (80000, 100000) pixels. At most 2147483647 are allowed.'
  upfirdn2d_huge_padding:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: null, padding: [-1000000000, 1000000000, 0, 0]}
    fails: countable
    message: 'With this `up` and `padding`, a channel of `x` would span (4, 1000000005) pixels. At most 2147483647 are allowed.'
  upfirdn2d_three_margins:
    call: upfirdn2d
    args: {x: {shape: [2, 2, 4, 5]}, f: null, padding: [1, 2, 3]}
    fails: margins
    message: '`padding` must be one, two or four whole numbers, not (1, 2, 3).'
  setup_filter_text:
    call: setup_filter
    args: {f: box}
    fails: taps
    message: '`f` must be a number, or a vector or matrix of numbers, not "box".'
  setup_filter_no_device:
    call: setup_filter
    args: {f: 1, device: true}
    fails: named_device
    message: '`device` must be a device or its name, not true.'
  setup_filter_separable_matrix:
    call: setup_filter
    args: {f: {shape: [2, 2]}, separable: true}
    fails: separable_shape
    message: '`separable` is true, so `f` must be a vector, but its shape is (2, 2).'
  setup_filter_negative_gain:
    call: setup_filter
    args: {f: {shape: [8]}, gain: -1}
    fails: separable_gain
    message: 'A separable filter runs twice, so its `gain` must be at least 0, not -1.'
