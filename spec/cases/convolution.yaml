doc: |
  Calls of the convolutions. A tensor is a shape, filled with small whole numbers
  unless `fill` says otherwise. `route` is the one that a large float32 call of
  the same kind takes on a CPU. A function's first case is its documented example.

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
    route: depthwise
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
    route: depthwise
    args: {input: {shape: [7, 3, 6, 5]}, weight: {shape: [3, 1, 4, 4]}, padding: 1, groups: 3}
  conv2d_depthwise_strided:
    call: conv2d
    route: depthwise
    args: {input: {shape: [2, 3, 8, 7]}, weight: {shape: [3, 1, 3, 2]}, bias: {shape: [3]}, stride: [2, 3], padding: 1, dilation: [1, 2], groups: 3}
  conv1d_depthwise:
    call: conv1d
    route: depthwise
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
    route: depthwise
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
