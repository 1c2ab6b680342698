doc: |
  Calls of the convolutions. A tensor is a shape, filled with small whole numbers
  unless `fill` says otherwise. A function's first case is its documented example.

cases:
  conv1d: {call: conv1d, args: {input: {shape: [2, 3, 9]}, weight: {shape: [4, 3, 3]}, bias: {shape: [4]}, padding: 1}}
  conv2d: {call: conv2d, args: {input: {shape: [2, 3, 5, 6]}, weight: {shape: [4, 3, 3, 3]}, bias: {shape: [4]}, padding: 1}}
  conv3d: {call: conv3d, args: {input: {shape: [2, 2, 4, 3, 4]}, weight: {shape: [3, 2, 2, 2, 3]}, bias: {shape: [3]}, padding: 1}}
  conv2d_tiles_strided:
    call: conv2d
    args: {input: {shape: [2, 2, 18, 11]}, weight: {shape: [3, 2, 3, 4]}, stride: 2, padding: [0, 1]}
  conv2d_tiles_long_filter:
    call: conv2d
    args: {input: {shape: [1, 2, 11, 6]}, weight: {shape: [2, 2, 7, 2]}, padding: [3, 0]}
  conv3d_strided:
    call: conv3d
    args: {input: {shape: [2, 2, 9, 4, 5]}, weight: {shape: [3, 2, 2, 2, 2]}, stride: [2, 1, 3], padding: [1, 0, 1], dilation: [1, 2, 1]}
  conv3d_depthwise_mirrored:
    call: conv3d
    args: {input: {shape: [2, 2, 4, 3, 5]}, weight: {shape: [2, 1, 2, 3, 2]}, padding: [1, 2, 0], dilation: [1, 1, 2], groups: 2}
  conv2d_strided_wide:
    call: conv2d
    args: {input: {shape: [1, 16, 6, 3]}, weight: {shape: [16, 16, 3, 1]}, stride: 2, padding: [1, 0]}
  conv1d_everything:
    call: conv1d
    args: {input: {shape: [2, 4, 12]}, weight: {shape: [6, 2, 3]}, stride: 2, padding: 3, dilation: 2, groups: 2}
  conv2d_everything:
    call: conv2d
    args: {input: {shape: [2, 4, 8, 7]}, weight: {shape: [6, 2, 3, 2]}, bias: {shape: [6]}, stride: [2, 3], padding: [1, 2], dilation: [2, 1], groups: 2}
  conv3d_everything:
    call: conv3d
    args: {input: {shape: [1, 4, 5, 4, 6]}, weight: {shape: [2, 2, 2, 3, 2]}, stride: [2, 1, 3], padding: [0, 1, 1], dilation: [1, 1, 2], groups: 2}
  conv2d_real_numbers:
    call: conv2d
    args: {input: {shape: [2, 3, 5, 5], fill: real}, weight: {shape: [2, 3, 3, 3], fill: real}, bias: {shape: [2], fill: real}}
  conv2d_stride_beyond_kernel:
    call: conv2d
    args: {input: {shape: [1, 2, 9, 8]}, weight: {shape: [3, 2, 2, 1]}, bias: {shape: [3]}, stride: 3}
  conv2d_padding_beyond_kernel:
    call: conv2d
    args: {input: {shape: [1, 2, 2, 3]}, weight: {shape: [2, 2, 3, 3]}, padding: 4}
  conv2d_group_per_sample:
    call: conv2d
    args: {input: {shape: [1, 6, 5, 4]}, weight: {shape: [9, 2, 3, 3]}, padding: [2, 0], groups: 3}
  conv2d_pointwise:
    call: conv2d
    args: {input: {shape: [2, 4, 3, 4]}, weight: {shape: [6, 2, 1, 1]}, bias: {shape: [6]}, groups: 2}
  conv3d_pointwise:
    call: conv3d
    args: {input: {shape: [2, 3, 2, 3, 2]}, weight: {shape: [2, 3, 1, 1, 1]}}
  conv2d_blur:
    call: conv2d
    args: {input: {shape: [7, 3, 6, 5]}, weight: {shape: [3, 1, 4, 4]}, padding: 1, groups: 3}
  conv2d_depthwise_strided:
    call: conv2d
    args: {input: {shape: [2, 3, 8, 7]}, weight: {shape: [3, 1, 3, 2]}, bias: {shape: [3]}, stride: [2, 3], padding: 1, dilation: [1, 2], groups: 3}
  conv1d_depthwise:
    call: conv1d
    args: {input: {shape: [2, 3, 11]}, weight: {shape: [3, 1, 5]}, stride: 2, padding: 2, groups: 3}
  conv3d_depthwise:
    call: conv3d
    args: {input: {shape: [2, 2, 3, 4, 3]}, weight: {shape: [2, 1, 3, 2, 3]}, padding: 1, groups: 2}
  conv2d_unbatched: {call: conv2d, args: {input: {shape: [3, 5, 4]}, weight: {shape: [2, 3, 3, 2]}, bias: {shape: [2]}}}
  conv1d_unbatched: {call: conv1d, args: {input: {shape: [3, 5]}, weight: {shape: [2, 3, 3]}}}
  conv2d_empty_batch: {call: conv2d, args: {input: {shape: [0, 3, 5, 4]}, weight: {shape: [2, 3, 3, 2]}, bias: {shape: [2]}}}
  conv2d_channels_last:
    call: conv2d
    args: {input: {shape: [2, 3, 5, 4], layout: channels_last}, weight: {shape: [4, 3, 3, 3]}, padding: 1}
  conv2d_channels_last_blur:
    call: conv2d
    args: {input: {shape: [2, 3, 6, 6], layout: channels_last}, weight: {shape: [3, 1, 4, 4]}, groups: 3}
  conv2d_strided_memory:
    call: conv2d
    args: {input: {shape: [2, 3, 5, 4], layout: gapped}, weight: {shape: [2, 3, 3, 3], layout: gapped}, bias: {shape: [2], layout: gapped}}
  conv2d_complex:
    call: conv2d
    args: {input: {shape: [2, 2, 4, 4], complex: true}, weight: {shape: [3, 2, 3, 2], complex: true}, bias: {shape: [3], complex: true}, padding: 1}
  conv2d_valid: {call: conv2d, args: {input: {shape: [1, 2, 5, 5]}, weight: {shape: [2, 2, 2, 3]}, stride: 2, padding: valid}}
  conv2d_same: {call: conv2d, args: {input: {shape: [1, 2, 5, 6]}, weight: {shape: [2, 2, 4, 3]}, padding: same, dilation: [1, 2]}}
  conv2d_same_upper: {call: conv2d, args: {input: {shape: [1, 2, 6, 7]}, weight: {shape: [2, 2, 3, 4]}, stride: 2, padding: same_upper}}
  conv2d_same_lower: {call: conv2d, args: {input: {shape: [1, 2, 6, 8]}, weight: {shape: [2, 2, 3, 1]}, stride: [2, 3], padding: same_lower}}
  conv2d_pairs: {call: conv2d, args: {input: {shape: [1, 2, 4, 5]}, weight: {shape: [2, 2, 3, 3]}, stride: 2, padding: [[0, 2], [3, 1]]}}
  conv1d_pair: {call: conv1d, args: {input: {shape: [1, 2, 5]}, weight: {shape: [2, 2, 3]}, padding: [[2, 0]]}}
  conv2d_number_and_pair: {call: conv2d, args: {input: {shape: [1, 2, 4, 4]}, weight: {shape: [2, 2, 3, 3]}, padding: [1, [0, 2]]}}
  conv2d_reflect: {call: conv2d, args: {input: {shape: [2, 2, 4, 5]}, weight: {shape: [2, 2, 3, 3]}, padding: [1, 2], padding_mode: reflect}}
  conv1d_circular: {call: conv1d, args: {input: {shape: [2, 2, 5]}, weight: {shape: [2, 2, 4]}, padding: same, padding_mode: circular}}
  conv3d_replicate: {call: conv3d, args: {input: {shape: [1, 1, 2, 3, 2]}, weight: {shape: [2, 1, 2, 2, 2]}, padding: 1, padding_mode: replicate}}

  conv_transpose1d: {call: conv_transpose1d, args: {input: {shape: [2, 3, 5]}, weight: {shape: [3, 2, 3]}, bias: {shape: [2]}, stride: 2}}
  conv_transpose2d:
    call: conv_transpose2d
    args: {input: {shape: [2, 3, 3, 4]}, weight: {shape: [3, 2, 3, 3]}, bias: {shape: [2]}, stride: 2, padding: 1, output_padding: 1}
  conv_transpose3d:
    call: conv_transpose3d
    args: {input: {shape: [1, 2, 2, 3, 2]}, weight: {shape: [2, 3, 2, 2, 3]}, bias: {shape: [3]}, stride: 2, output_padding: [1, 0, 1]}
  conv_transpose2d_everything:
    call: conv_transpose2d
    args: {input: {shape: [2, 4, 3, 3]}, weight: {shape: [4, 3, 2, 3]}, bias: {shape: [6]}, stride: [3, 2], padding: [1, 2], output_padding: [2, 1], groups: 2, dilation: [2, 1]}
  conv_transpose2d_output_padding_beyond_stride:
    call: conv_transpose2d
    args: {input: {shape: [1, 2, 3, 4]}, weight: {shape: [2, 2, 3, 2]}, bias: {shape: [2]}, padding: [1, 0], output_padding: 2, dilation: 3}
  conv_transpose2d_unit_stride:
    call: conv_transpose2d
    args: {input: {shape: [2, 4, 3, 4]}, weight: {shape: [4, 3, 3, 3]}, bias: {shape: [6]}, groups: 2}
  conv_transpose2d_pointwise:
    call: conv_transpose2d
    args: {input: {shape: [2, 3, 3, 4]}, weight: {shape: [3, 2, 1, 1]}, bias: {shape: [2]}}
  conv_transpose2d_upsampling_filter:
    call: conv_transpose2d
    args: {input: {shape: [2, 3, 3, 4]}, weight: {shape: [3, 1, 4, 4]}, bias: {shape: [3]}, stride: 2, padding: 1, groups: 3}
  conv_transpose2d_unbatched: {call: conv_transpose2d, args: {input: {shape: [2, 3, 3]}, weight: {shape: [2, 3, 2, 2]}, stride: 2}}
  conv_transpose2d_empty_batch: {call: conv_transpose2d, args: {input: {shape: [0, 2, 3, 3]}, weight: {shape: [2, 3, 2, 2]}, stride: 2}}
  conv_transpose2d_channels_last:
    call: conv_transpose2d
    args: {input: {shape: [2, 2, 3, 3]}, weight: {shape: [2, 3, 3, 3], layout: channels_last}, stride: 2}
  conv_transpose1d_complex:
    call: conv_transpose1d
    args: {input: {shape: [2, 2, 4], complex: true}, weight: {shape: [2, 3, 3], complex: true}, stride: 2, output_padding: 1}
  conv_transpose2d_pairs:
    call: conv_transpose2d
    args: {input: {shape: [1, 2, 4, 4]}, weight: {shape: [2, 2, 3, 3]}, bias: {shape: [2]}, stride: 2, padding: [[0, 3], [3, 0]]}
  conv_transpose2d_same: {call: conv_transpose2d, args: {input: {shape: [1, 2, 3, 3]}, weight: {shape: [2, 2, 3, 4]}, stride: 2, padding: same}}
  conv_transpose2d_same_upper:
    call: conv_transpose2d
    args: {input: {shape: [1, 2, 3, 2]}, weight: {shape: [2, 2, 3, 2]}, bias: {shape: [2]}, stride: [2, 3], padding: same_upper}
  conv_transpose2d_same_lower:
    call: conv_transpose2d
    args: {input: {shape: [1, 2, 3, 3]}, weight: {shape: [2, 2, 3, 2]}, stride: 2, padding: same_lower, dilation: [1, 2]}
  conv_transpose2d_output_size:
    call: conv_transpose2d
    args: {input: {shape: [1, 2, 3, 3]}, weight: {shape: [2, 2, 3, 2]}, stride: 2, padding: 1, dilation: [2, 3], output_size: [8, 8]}
  conv_transpose1d_same_output_size:
    call: conv_transpose1d
    args: {input: {shape: [1, 2, 4]}, weight: {shape: [2, 2, 4]}, stride: 3, padding: same_upper, output_size: 10}

  conv1d_input: {call: conv1d_input, args: {input_size: [2, 3, 8], weight: {shape: [2, 3, 3]}, grad_output: {shape: [2, 2, 3]}, stride: 2}}
  conv2d_input: {call: conv2d_input, args: {input_size: [2, 3, 6, 6], weight: {shape: [2, 3, 3, 3]}, grad_output: {shape: [2, 2, 2, 2]}, stride: 2}}
  conv3d_input: {call: conv3d_input, args: {input_size: [1, 2, 4, 3, 5], weight: {shape: [2, 2, 2, 2, 2]}, grad_output: {shape: [1, 2, 2, 1, 2]}, stride: 2}}
  conv2d_input_everything:
    call: conv2d_input
    args: {input_size: [2, 4, 8, 7], weight: {shape: [6, 2, 3, 2]}, grad_output: {shape: [2, 6, 3, 4]}, stride: [2, 3], padding: [1, 2], dilation: [2, 1], groups: 2}
  conv2d_input_pairs:
    call: conv2d_input
    args: {input_size: [1, 2, 4, 5], weight: {shape: [2, 2, 3, 3]}, grad_output: {shape: [1, 2, 2, 4]}, stride: 2, padding: [[0, 2], [3, 1]]}
  conv1d_weight: {call: conv1d_weight, args: {input: {shape: [2, 3, 8]}, weight_size: [2, 3, 3], grad_output: {shape: [2, 2, 3]}, stride: 2}}
  conv2d_weight: {call: conv2d_weight, args: {input: {shape: [2, 3, 6, 6]}, weight_size: [2, 3, 3, 3], grad_output: {shape: [2, 2, 2, 2]}, stride: 2}}
  conv3d_weight: {call: conv3d_weight, args: {input: {shape: [1, 2, 4, 3, 5]}, weight_size: [2, 2, 2, 2, 2], grad_output: {shape: [1, 2, 2, 1, 2]}, stride: 2}}
  conv2d_weight_everything:
    call: conv2d_weight
    args: {input: {shape: [2, 4, 8, 7]}, weight_size: [6, 2, 3, 2], grad_output: {shape: [2, 6, 3, 4]}, stride: [2, 3], padding: [1, 2], dilation: [2, 1], groups: 2}
  conv2d_weight_same_lower:
    call: conv2d_weight
    args: {input: {shape: [1, 2, 6, 6]}, weight_size: [2, 2, 3, 3], grad_output: {shape: [1, 2, 3, 3]}, stride: 2, padding: same_lower}

  # Calls that must fail, each with the check that stops it and the whole message.
  input_is_a_number:
    call: conv2d
    args: {input: 3, weight: {shape: [6, 4, 3, 3]}}
    fails: tensor
    message: >-
      `input` must be a tensor, not 3.
  weight_is_a_list:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: [1, 2]}
    fails: tensor
    message: >-
      `weight` must be a tensor, not (1, 2).
  bias_is_text:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, bias: none}
    fails: tensor
    message: >-
      `bias` must be a tensor, not "none".
  mixed_dtypes:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3], dtype: float64}}
    fails: dtype
    message: >-
      `weight` has dtype float64, but `input` has dtype float32.
  mixed_bias_dtype:
    call: conv_transpose2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [4, 6, 3, 3]}, bias: {shape: [6], dtype: float16}}
    fails: dtype
    message: >-
      `bias` has dtype float16, but `input` has dtype float32.
  mixed_devices:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3], device: meta}}
    fails: device
    message: >-
      `weight` is on device meta, but `input` is on device cpu.
  unknown_padding:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, padding: full}
    fails: choice
    message: >-
      `padding` must be one of ("valid", "same", "same_upper", "same_lower"), not "full".
  no_groups:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, groups: 0}
    fails: count
    message: >-
      `groups` must be a whole number of at least 1, not 0.
  two_group_counts:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, groups: [1, 2]}
    fails: count
    message: >-
      `groups` must be a whole number of at least 1, not (1, 2).
  fractional_stride:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, stride: 1.5}
    fails: per_axis
    message: >-
      `stride` must be one whole number, or one for each of the 2 spatial axes, not 1.5.
  three_dilations:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, dilation: [1, 2, 1]}
    fails: per_axis
    message: >-
      `dilation` must be one whole number, or one for each of the 2 spatial axes, not (1, 2, 1).
  zero_stride:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, stride: [1, 0]}
    fails: at_least
    message: >-
      `stride` must be at least 1, not (1, 0).
  negative_padding:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, padding: -1}
    fails: at_least
    message: >-
      `padding` must be at least 0, not -1.
  short_input_size:
    call: conv2d_input
    args: {input_size: [5, 5], weight: {shape: [6, 4, 3, 3]}, grad_output: {shape: [2, 6, 3, 3]}}
    fails: shape
    message: >-
      `input_size` must be a shape of 4 whole numbers, not (5, 5).
  one_pair_for_two_axes:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, padding: [[1, 2]]}
    fails: pairs
    message: >-
      `padding` must be a string, a whole number, or a whole number or (before, after) pair for
      each of the 2 spatial axes, not ((1, 2)).
  negative_pair:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, padding: [[1, -2], [0, 0]]}
    fails: at_least
    message: >-
      `padding` must be at least 0, not ((1, -2), (0, 0)).
  input_of_wrong_rank:
    call: conv2d
    args: {input: {shape: [5, 5]}, weight: {shape: [6, 4, 3, 3]}}
    fails: input_rank
    message: >-
      `input` must have 4 axes, or 3 without a batch, but its shape is (5, 5).
  input_without_pixels:
    call: conv2d
    args: {input: {shape: [2, 4, 0, 5]}, weight: {shape: [6, 4, 3, 3]}, padding: 2}
    fails: input_empty
    message: >-
      `input` must have no empty spatial axis, but its shape is (2, 4, 0, 5).
  weight_of_wrong_rank:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3]}}
    fails: weight_rank
    message: >-
      `weight` must have 4 axes, but its shape is (6, 4, 3).
  weight_without_taps:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 0, 3]}}
    fails: weight_empty
    message: >-
      `weight` must not be empty, but its shape is (6, 4, 0, 3).
  groups_do_not_divide:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 1, 3, 3]}, groups: 4}
    fails: groups
    message: >-
      `groups` is 4, which does not divide the first axis of `weight`, of size 6.
  mismatched_channels:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, groups: 2}
    fails: channels
    message: >-
      `input` has 4 channels, but a `weight` of shape (6, 4, 3, 3) with `groups` = 2 takes 8.
  mismatched_transposed_channels:
    call: conv_transpose2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}}
    fails: channels
    message: >-
      `input` has 4 channels, but a `weight` of shape (6, 4, 3, 3) with `groups` = 1 takes 6.
  short_bias:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, bias: {shape: [4]}}
    fails: bias_shape
    message: >-
      `bias` must have shape (6), one value for each output channel, but its shape is (4).
  same_with_stride:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, stride: 2, padding: same}
    fails: same_stride
    message: >-
      `padding` = "same" needs a `stride` of 1, not (2, 2). "same_upper" and "same_lower" take
      any stride.
  kernel_larger_than_input:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, padding: [0, 1], dilation: 3}
    fails: kernel_fits
    message: >-
      The kernel of `weight` spans (7, 7) with its dilation, which is more than the padded size
      of `input`, (5, 7).
  reflection_too_wide:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, padding: 5, padding_mode: reflect}
    fails: edge_fits
    message: >-
      `padding` of (5, 5) is more than the (4, 4) that `padding_mode` = "reflect" can take from
      an `input` of size (5, 5).
  output_padding_too_large:
    call: conv_transpose2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [4, 6, 3, 3]}, stride: 2, output_padding: 2}
    fails: output_padding
    message: >-
      `output_padding` must be less than the larger of `stride` and `dilation`, (2, 2), not (2,
      2).
  output_size_and_padding:
    call: conv_transpose2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [4, 6, 3, 3]}, stride: 2, output_padding: 1, output_size: 12}
    fails: one_of_two
    message: >-
      Give `output_size` or `output_padding`, not both. `output_padding` is (1, 1).
  output_size_out_of_reach:
    call: conv_transpose2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [4, 6, 3, 3]}, stride: 2, dilation: [1, 2], output_size: [13, 13]}
    fails: reachable
    message: >-
      `output_size` is (13, 13), but an `input` of size (5, 5) can reach only (11, 13) to (12,
      14).
  padding_leaves_no_output:
    call: conv_transpose2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [4, 6, 3, 3]}, padding: 4}
    fails: output_empty
    message: >-
      `padding` leaves no output: an `input` of size (5, 5) would give size (-1, -1).
  complex_gradient:
    call: conv1d_input
    args: {input_size: [1, 1, 3], weight: {shape: [1, 1, 3], complex: true}, grad_output: {shape: [1, 1, 1], complex: true}}
    fails: real_gradient
    message: >-
      `grad_output` must be real, but its dtype is complex64.
  gradient_of_wrong_shape:
    call: conv2d_weight
    args: {input: {shape: [2, 4, 5, 5]}, weight_size: [6, 4, 3, 3], grad_output: {shape: [2, 6, 5, 5]}}
    fails: gradient_shape
    message: >-
      `grad_output` must have the shape of the convolution's output, (2, 6, 3, 3), but its shape
      is (2, 6, 5, 5).
  unbatched_weight_gradient:
    call: conv2d_weight
    args: {input: {shape: [4, 5, 5]}, weight_size: [6, 4, 3, 3], grad_output: {shape: [6, 3, 3]}}
    fails: batched
    message: >-
      `input` must have 4 axes, but its shape is (4, 5, 5).
