doc: Calls of `modulated_conv2d`, as each layer of StyleGAN2 and StyleGAN3 makes them.

cases:
  modulated_conv2d:
    call: modulated_conv2d
    args: {x: {shape: [2, 3, 3, 4], fill: smooth}, weight: {shape: [2, 3, 3, 3], fill: smooth}, styles: {shape: [2, 3], fill: smooth}, noise: {shape: [2, 1, 3, 4], fill: smooth}, padding: 1}
  modulated_conv2d_up:
    call: modulated_conv2d
    args: {x: {shape: [2, 3, 2, 3], fill: smooth, layout: channels_last}, weight: {shape: [2, 3, 3, 3], fill: smooth}, styles: {shape: [2, 3], fill: smooth}, noise: {shape: [4, 6], fill: smooth}, resample_filter: {shape: [2, 2], fill: smooth}, up: 2, padding: 1, flip_weight: false}
  modulated_conv2d_with_gain:
    call: modulated_conv2d
    args: {x: {shape: [2, 3, 3, 2], fill: smooth}, weight: {shape: [2, 3, 2, 3], fill: smooth}, styles: {shape: [2, 3], fill: smooth}, input_gain: {shape: [3], fill: spread}, padding: [2, 1]}
  modulated_conv2d_to_colours:
    call: modulated_conv2d
    args: {x: {shape: [2, 4, 3, 2], fill: smooth}, weight: {shape: [3, 4, 1, 1], fill: smooth}, styles: {shape: [2, 4], fill: spread}, noise: {shape: [3, 2], fill: smooth}, demodulate: false}
  modulated_conv2d_down_with_noise_by_channel:
    call: modulated_conv2d
    args: {x: {shape: [1, 3, 4, 4], fill: smooth}, weight: {shape: [2, 3, 2, 2], fill: smooth}, styles: {shape: [1, 3], fill: smooth}, noise: {shape: [2, 1, 1], fill: smooth}, down: [2, 1], padding: [1, 0, 0, 1]}
  modulated_conv2d_empty_batch:
    call: modulated_conv2d
    args: {x: {shape: [0, 2, 3, 3]}, weight: {shape: [2, 2, 3, 3], fill: smooth}, styles: {shape: [0, 2]}}
  modulated_conv2d_other_styles:
    call: modulated_conv2d
    args: {x: {shape: [2, 3, 4, 4]}, weight: {shape: [2, 3, 3, 3]}, styles: {shape: [3, 2]}}
    fails: styles_shape
    message: '`styles` must have shape (2, 3), one value for each sample and channel of `x`, but its shape is (3, 2).'
  modulated_conv2d_other_noise:
    call: modulated_conv2d
    args: {x: {shape: [2, 3, 4, 4]}, weight: {shape: [5, 3, 3, 3]}, styles: {shape: [2, 3]}, noise: {shape: [4, 4]}, up: 2, padding: 1}
    fails: broadcasts
    message: '`noise` must broadcast to shape (2, 5, 8, 8), but its shape is (4, 4).'
  modulated_conv2d_other_gain:
    call: modulated_conv2d
    args: {x: {shape: [2, 3, 4, 4]}, weight: {shape: [5, 3, 3, 3]}, styles: {shape: [2, 3]}, input_gain: {shape: [2]}}
    fails: broadcasts
    message: '`input_gain` must broadcast to shape (2, 3), but its shape is (2).'
  modulated_conv2d_other_channels:
    call: modulated_conv2d
    args: {x: {shape: [2, 3, 4, 4]}, weight: {shape: [3, 5, 3, 3]}, styles: {shape: [2, 3]}}
    fails: layer_channels
    message: '`x` has 3 channels, but `weight`, of shape (3, 5, 3, 3), takes 5.'
