doc: |
  Calls of the sampler. A `spread` grid holds sixteenths from -2 to 2, and so has
  points on pixel edges and outside the image. A `smooth` one avoids every edge.
  An `identity` one sits on the pixel centres of an image of its own size.

cases:
  grid_sample: {call: grid_sample, route: planes, args: {input: {shape: [2, 3, 4, 5]}, grid: {shape: [2, 3, 4, 2], fill: smooth}}}
  sample2d_bilinear_zeros:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bilinear, padding_mode: zeros}
  sample2d_bilinear_zeros_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bilinear, padding_mode: zeros, align_corners: true}
  sample2d_bilinear_border:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bilinear, padding_mode: border}
  sample2d_bilinear_border_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bilinear, padding_mode: border, align_corners: true}
  sample2d_bilinear_reflection:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bilinear, padding_mode: reflection}
  sample2d_bilinear_reflection_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bilinear, padding_mode: reflection, align_corners: true}
  sample2d_nearest_zeros:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: nearest, padding_mode: zeros}
  sample2d_nearest_zeros_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: nearest, padding_mode: zeros, align_corners: true}
  sample2d_nearest_border:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: nearest, padding_mode: border}
  sample2d_nearest_border_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: nearest, padding_mode: border, align_corners: true}
  sample2d_nearest_reflection:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: nearest, padding_mode: reflection}
  sample2d_nearest_reflection_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: nearest, padding_mode: reflection, align_corners: true}
  sample2d_bicubic_zeros:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bicubic, padding_mode: zeros}
  sample2d_bicubic_zeros_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bicubic, padding_mode: zeros, align_corners: true}
  sample2d_bicubic_border:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bicubic, padding_mode: border}
  sample2d_bicubic_border_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bicubic, padding_mode: border, align_corners: true}
  sample2d_bicubic_reflection:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bicubic, padding_mode: reflection}
  sample2d_bicubic_reflection_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 4, 5, 2], fill: spread}, mode: bicubic, padding_mode: reflection, align_corners: true}
  sample3d_bilinear_zeros:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: bilinear, padding_mode: zeros}
  sample3d_bilinear_zeros_aligned:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: bilinear, padding_mode: zeros, align_corners: true}
  sample3d_bilinear_border:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: bilinear, padding_mode: border}
  sample3d_bilinear_border_aligned:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: bilinear, padding_mode: border, align_corners: true}
  sample3d_bilinear_reflection:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: bilinear, padding_mode: reflection}
  sample3d_bilinear_reflection_aligned:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: bilinear, padding_mode: reflection, align_corners: true}
  sample3d_nearest_zeros:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: nearest, padding_mode: zeros}
  sample3d_nearest_zeros_aligned:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: nearest, padding_mode: zeros, align_corners: true}
  sample3d_nearest_border:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: nearest, padding_mode: border}
  sample3d_nearest_border_aligned:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: nearest, padding_mode: border, align_corners: true}
  sample3d_nearest_reflection:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: nearest, padding_mode: reflection}
  sample3d_nearest_reflection_aligned:
    call: grid_sample
    args: {input: {shape: [1, 2, 3, 4, 5]}, grid: {shape: [1, 2, 3, 5, 3], fill: spread}, mode: nearest, padding_mode: reflection, align_corners: true}
  sample2d_bicubic_smooth:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 5], fill: real}, grid: {shape: [1, 3, 3, 2], fill: smooth}, mode: bicubic, padding_mode: reflection}
  sample2d_nearest_smooth:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 5], fill: real}, grid: {shape: [1, 3, 3, 2], fill: smooth}, mode: nearest}
  sample3d_smooth:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 4, 3], fill: real}, grid: {shape: [2, 2, 2, 3, 3], fill: smooth}, padding_mode: border}
  sample2d_many_channels:
    call: grid_sample
    route: rows
    args: {input: {shape: [3, 9, 4, 5]}, grid: {shape: [3, 3, 4, 2], fill: spread}}
  sample2d_point_list:
    call: grid_sample
    route: rows
    args: {input: {shape: [3, 8, 4, 5]}, grid: {shape: [3, 1, 14, 2], fill: spread}}
  sample2d_many_channels_bicubic:
    call: grid_sample
    route: rows
    args: {input: {shape: [2, 8, 4, 4]}, grid: {shape: [2, 2, 3, 2], fill: spread}, mode: bicubic, padding_mode: border}
  sample3d_many_channels:
    call: grid_sample
    route: rows
    args: {input: {shape: [2, 8, 3, 2, 4]}, grid: {shape: [2, 2, 2, 3, 3], fill: spread}, padding_mode: reflection}
  sample3d_many_channels_nearest:
    call: grid_sample
    route: rows
    args: {input: {shape: [1, 8, 3, 2, 4]}, grid: {shape: [1, 2, 4, 3, 3], fill: spread}, mode: nearest}
  sample2d_few_points:
    call: grid_sample
    route: sparse
    args: {input: {shape: [2, 2, 8, 9]}, grid: {shape: [2, 1, 2, 2], fill: smooth}}
  sample2d_identity:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 8]}, grid: {shape: [1, 4, 8, 2], fill: identity}}
  sample2d_identity_border:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 8]}, grid: {shape: [1, 4, 8, 2], fill: identity}, padding_mode: border}
  sample3d_identity:
    call: grid_sample
    args: {input: {shape: [1, 1, 2, 4, 2]}, grid: {shape: [1, 2, 4, 2, 3], fill: identity}, padding_mode: reflection}
  sample2d_axis_of_one:
    call: grid_sample
    args: {input: {shape: [1, 2, 1, 4]}, grid: {shape: [1, 3, 4, 2], fill: spread}, padding_mode: reflection}
  sample2d_axis_of_one_aligned:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 1]}, grid: {shape: [1, 3, 4, 2], fill: spread}, mode: bicubic, padding_mode: reflection, align_corners: true}
  sample3d_axes_of_one:
    call: grid_sample
    args: {input: {shape: [1, 2, 1, 1, 1]}, grid: {shape: [1, 2, 2, 3, 3], fill: spread}}
  sample2d_empty_batch:
    call: grid_sample
    args: {input: {shape: [0, 2, 3, 3]}, grid: {shape: [0, 2, 2, 2]}}
  sample2d_no_points:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 3]}, grid: {shape: [2, 0, 2, 2]}}
  sample2d_other_layouts:
    call: grid_sample
    args: {input: {shape: [2, 3, 4, 4], layout: channels_last}, grid: {shape: [2, 3, 3, 2], fill: spread, layout: gapped}}
  sample2d_not_finite_zeros:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 4]}, grid: {shape: [1, 4, 5, 2], fill: not_finite}, padding_mode: zeros}
  sample2d_not_finite_border:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 4]}, grid: {shape: [1, 4, 5, 2], fill: not_finite}, padding_mode: border}
  sample2d_not_finite_reflection:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 4]}, grid: {shape: [1, 4, 5, 2], fill: not_finite}, padding_mode: reflection}
  sample2d_not_finite_bicubic:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 4]}, grid: {shape: [1, 4, 5, 2], fill: not_finite}, mode: bicubic, padding_mode: border}
  sample3d_not_finite:
    call: grid_sample
    args: {input: {shape: [1, 2, 2, 4, 4]}, grid: {shape: [1, 2, 3, 4, 3], fill: not_finite}}
  sample2d_unread_infinite_pixels:
    call: grid_sample
    args: {input: {shape: [1, 2, 8, 8], fill: infinite_ends}, grid: {shape: [1, 3, 4, 2], fill: centre_or_outside}}
  sample2d_unread_infinite_rows:
    call: grid_sample
    args: {input: {shape: [1, 8, 8, 8], fill: infinite_ends}, grid: {shape: [1, 3, 4, 2], fill: centre_or_outside}}
  sample2d_unread_infinite_few_points:
    call: grid_sample
    args: {input: {shape: [1, 2, 16, 16], fill: infinite_ends}, grid: {shape: [1, 2, 3, 2], fill: centre_or_outside}}
  sample2d_lone_sample:
    call: grid_sample
    route: planes
    args: {input: {shape: [1, 4, 4, 3]}, grid: {shape: [1, 3, 3, 2], fill: spread}}
  sample3d_few_points:
    call: grid_sample
    route: sparse
    args: {input: {shape: [1, 2, 5, 4, 6]}, grid: {shape: [1, 1, 2, 7, 3], fill: spread}}
