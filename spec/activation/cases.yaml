doc: |
  Calls of `bias_act`. A `smooth` input is an odd number of 64ths, so with a bias of whole
  numbers or of 16ths it avoids the kink at 0.

cases:
  bias_act:
    call: bias_act
    args: {x: {shape: [2, 3, 4, 5], fill: smooth}, b: {shape: [3]}, act: lrelu, clamp: 2}
  bias_act_linear:
    call: bias_act
    args: {x: {shape: [3, 4], fill: smooth}, act: linear}
  bias_act_relu:
    call: bias_act
    args: {x: {shape: [3, 4], fill: smooth}, act: relu}
  bias_act_lrelu:
    call: bias_act
    args: {x: {shape: [3, 4], fill: smooth}, act: lrelu}
  bias_act_tanh:
    call: bias_act
    args: {x: {shape: [3, 4], fill: smooth}, act: tanh}
  bias_act_sigmoid:
    call: bias_act
    args: {x: {shape: [3, 4], fill: smooth}, act: sigmoid}
  bias_act_elu:
    call: bias_act
    args: {x: {shape: [3, 4], fill: smooth}, act: elu}
  bias_act_selu:
    call: bias_act
    args: {x: {shape: [3, 4], fill: smooth}, act: selu}
  bias_act_softplus:
    call: bias_act
    args: {x: {shape: [3, 4], fill: smooth}, act: softplus}
  bias_act_swish:
    call: bias_act
    args: {x: {shape: [3, 4], fill: smooth}, act: swish}
  bias_act_linear_everything:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, b: {shape: [4], fill: spread}, dim: 2, act: linear, alpha: 0.25, gain: 1.5, clamp: 2}
  bias_act_relu_everything:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, b: {shape: [4], fill: spread}, dim: 2, act: relu, alpha: 0.25, gain: 1.5, clamp: 2}
  bias_act_lrelu_everything:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, b: {shape: [4], fill: spread}, dim: 2, act: lrelu, alpha: 0.25, gain: 1.5, clamp: 2}
  bias_act_tanh_everything:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, b: {shape: [4], fill: spread}, dim: 2, act: tanh, alpha: 0.25, gain: 1.5, clamp: 1}
  bias_act_sigmoid_everything:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, b: {shape: [4], fill: spread}, dim: 2, act: sigmoid, alpha: 0.25, gain: 1.5, clamp: 1}
  bias_act_elu_everything:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, b: {shape: [4], fill: spread}, dim: 2, act: elu, alpha: 0.25, gain: 1.5, clamp: 1.25}
  bias_act_selu_everything:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, b: {shape: [4], fill: spread}, dim: 2, act: selu, alpha: 0.25, gain: 1.5, clamp: 2}
  bias_act_softplus_everything:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, b: {shape: [4], fill: spread}, dim: 2, act: softplus, alpha: 0.25, gain: 1.5, clamp: 2}
  bias_act_swish_everything:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, b: {shape: [4], fill: spread}, dim: 2, act: swish, alpha: 0.25, gain: 1.5, clamp: 2}
  bias_act_bias_alone:
    call: bias_act
    args: {x: {shape: [2, 3, 4, 5], fill: smooth}, b: {shape: [3]}}
  bias_act_linear_gain:
    call: bias_act
    args: {x: {shape: [2, 3, 4, 5], fill: smooth}, b: {shape: [2]}, dim: 0, gain: -0.5}
  bias_act_channels_last:
    call: bias_act
    args: {x: {shape: [2, 3, 4, 5], fill: smooth, layout: channels_last}, b: {shape: [3]}, act: lrelu}
  bias_act_gapped:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth, layout: gapped}, b: {shape: [4]}, dim: -1, act: swish}
  bias_act_vector:
    call: bias_act
    args: {x: {shape: [5], fill: smooth}, b: {shape: [5]}, dim: 0, act: elu}
  bias_act_empty_batch:
    call: bias_act
    args: {x: {shape: [0, 3, 2, 2]}, b: {shape: [3]}, act: lrelu, clamp: 1}
  bias_act_negative_slope:
    call: bias_act
    args: {x: {shape: [2, 3, 4, 5], fill: smooth}, b: {shape: [3]}, act: lrelu, alpha: -0.5, gain: 1, clamp: 1}
  bias_act_negative_gain:
    call: bias_act
    args: {x: {shape: [2, 3, 4, 5], fill: smooth}, act: selu, gain: -2, clamp: 2}
  bias_act_zero_gain:
    call: bias_act
    args: {x: {shape: [2, 3, 4, 5], fill: smooth}, act: tanh, gain: 0}
  bias_act_inexact_clamp:
    call: bias_act
    args: {x: {shape: [2, 3, 4], fill: smooth}, act: relu, gain: 2, clamp: 0.7}
  bias_act_on_kinks:
    call: bias_act
    args: {x: {shape: [2, 3, 4]}, b: {shape: [3]}, act: lrelu, alpha: 0.5, gain: 2, clamp: 2}
  bias_act_no_such_axis:
    call: bias_act
    args: {x: {shape: [3]}, b: {shape: [3]}}
    fails: bias_axis
    message: '`dim` names no axis of `x`, whose shape is (3).'
  bias_act_short_bias:
    call: bias_act
    args: {x: {shape: [2, 3]}, b: {shape: [2]}}
    fails: bias_length
    message: '`b` must have one axis of size 3 to match `x`, but its shape is (2).'
  bias_act_negative_clamp:
    call: bias_act
    args: {x: {shape: [2, 3]}, clamp: -1}
    fails: not_negative
    message: '`clamp` must be at least 0, not -1.'
  bias_act_whole_numbers:
    call: bias_act
    args: {x: {shape: [2, 3], dtype: int64}}
    fails: real
    message: '`x` must hold real floating-point numbers, but its dtype is int64.'
