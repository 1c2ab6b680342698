doc: Calls that must fail, each with the check that stops it and the whole message.

cases:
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
  grid_is_missing:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: null}
    fails: tensor
    message: >-
      `grid` must be a tensor, not nothing.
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
  mixed_grid_dtype:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: {shape: [2, 3, 3, 2], dtype: float64}}
    fails: dtype
    message: >-
      `grid` has dtype float64, but `input` has dtype float32.
  mixed_devices:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3], device: meta}}
    fails: device
    message: >-
      `weight` is on device meta, but `input` is on device cpu.
  unknown_mode:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: {shape: [2, 3, 3, 2]}, mode: cubic}
    fails: choice
    message: >-
      `mode` must be one of ("bilinear", "nearest", "bicubic"), not "cubic".
  unknown_padding:
    call: conv2d
    args: {input: {shape: [2, 4, 5, 5]}, weight: {shape: [6, 4, 3, 3]}, padding: full}
    fails: choice
    message: >-
      `padding` must be one of ("valid", "same", "same_upper", "same_lower"), not "full".
  align_corners_is_text:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: {shape: [2, 3, 3, 2]}, align_corners: maybe}
    fails: flag
    message: >-
      `align_corners` must be true or false, not "maybe".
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
    fails: pairs_at_least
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
  image_of_wrong_rank:
    call: grid_sample
    args: {input: {shape: [4, 5, 5]}, grid: {shape: [2, 3, 3, 2]}}
    fails: image_rank
    message: >-
      `input` must have 4 or 5 axes, but its shape is (4, 5, 5).
  image_without_pixels:
    call: grid_sample
    args: {input: {shape: [2, 4, 0, 5]}, grid: {shape: [2, 3, 3, 2]}}
    fails: image_empty
    message: >-
      `input` must have no empty spatial axis, but its shape is (2, 4, 0, 5).
  three_coordinates_in_a_plane:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: {shape: [2, 3, 3, 3]}}
    fails: grid_shape
    message: >-
      `grid` must have 4 axes, the last of size 2, for an `input` of shape (2, 4, 5, 5), but its
      shape is (2, 3, 3, 3).
  mismatched_batches:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: {shape: [100000, 1, 1, 2]}}
    fails: grid_batch
    message: >-
      `grid` has a batch of 100000, but `input` has a batch of 2.
  integer_image:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5], dtype: int64}, grid: {shape: [2, 3, 3, 2]}}
    fails: image_dtype
    message: >-
      `input` must hold real floating-point numbers, but its dtype is int64.
  bicubic_volume:
    call: grid_sample
    args: {input: {shape: [1, 1, 2, 2, 2]}, grid: {shape: [1, 1, 1, 1, 3]}, mode: bicubic}
    fails: bicubic_rank
    message: >-
      `mode` = "bicubic" needs an `input` of 4 axes, but its shape is (1, 1, 2, 2, 2).
