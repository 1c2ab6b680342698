doc: |
  Calls of the sampler. A `spread` grid holds sixteenths from -2 to 2, and so has
  points on pixel edges and outside the image. A `smooth` one avoids every edge.
  An `identity` one sits on the pixel centres of an image of its own size.

cases:
  grid_sample: {call: grid_sample, args: {input: {shape: [2, 3, 4, 5]}, grid: {shape: [2, 3, 4, 2], fill: smooth}}}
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
  sample2d_bspline_zeros:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 3, 4, 2], fill: smooth}, mode: bspline, padding_mode: zeros}
  sample2d_bspline_border_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 3, 4, 2], fill: spread}, mode: bspline, padding_mode: border, align_corners: true}
  sample2d_bspline_reflection:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 3, 4, 2], fill: spread}, mode: bspline, padding_mode: reflection}
  sample2d_bspline_reflection_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 4, 5]}, grid: {shape: [2, 3, 4, 2], fill: smooth}, mode: bspline, padding_mode: reflection, align_corners: true}
  sample3d_bspline_zeros:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 4, 5]}, grid: {shape: [2, 1, 2, 3, 3], fill: smooth}, mode: bspline, padding_mode: zeros}
  sample3d_bspline_border_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 4, 5]}, grid: {shape: [2, 1, 2, 3, 3], fill: spread}, mode: bspline, padding_mode: border, align_corners: true}
  sample3d_bspline_reflection:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 4, 5]}, grid: {shape: [2, 1, 2, 3, 3], fill: spread}, mode: bspline, padding_mode: reflection}
  sample3d_bspline_reflection_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 4, 5]}, grid: {shape: [2, 1, 2, 3, 3], fill: smooth}, mode: bspline, padding_mode: reflection, align_corners: true}
  sample3d_bicubic_zeros:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 4, 5]}, grid: {shape: [2, 1, 2, 3, 3], fill: smooth}, mode: bicubic, padding_mode: zeros}
  sample3d_bicubic_border_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 4, 5]}, grid: {shape: [2, 1, 2, 3, 3], fill: spread}, mode: bicubic, padding_mode: border, align_corners: true}
  sample3d_bicubic_reflection:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 4, 5]}, grid: {shape: [2, 1, 2, 3, 3], fill: spread}, mode: bicubic, padding_mode: reflection}
  sample3d_bicubic_reflection_aligned:
    call: grid_sample
    args: {input: {shape: [2, 2, 3, 4, 5]}, grid: {shape: [2, 1, 2, 3, 3], fill: smooth}, mode: bicubic, padding_mode: reflection, align_corners: true}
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
    args: {input: {shape: [3, 9, 4, 5]}, grid: {shape: [3, 3, 4, 2], fill: spread}}
  sample2d_point_list:
    call: grid_sample
    args: {input: {shape: [3, 8, 4, 5]}, grid: {shape: [3, 1, 14, 2], fill: spread}}
  sample2d_many_channels_bicubic:
    call: grid_sample
    args: {input: {shape: [2, 8, 4, 4]}, grid: {shape: [2, 2, 3, 2], fill: spread}, mode: bicubic, padding_mode: border}
  sample3d_many_channels:
    call: grid_sample
    args: {input: {shape: [2, 8, 3, 2, 4]}, grid: {shape: [2, 2, 2, 3, 3], fill: spread}, padding_mode: reflection}
  sample3d_many_channels_nearest:
    call: grid_sample
    args: {input: {shape: [1, 8, 3, 2, 4]}, grid: {shape: [1, 2, 4, 3, 3], fill: spread}, mode: nearest}
  sample2d_few_points:
    call: grid_sample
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
  sample2d_huge_zeros:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 4]}, grid: {shape: [1, 4, 5, 2], fill: huge}, padding_mode: zeros}
  sample2d_huge_border:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 4]}, grid: {shape: [1, 4, 5, 2], fill: huge}, padding_mode: border}
  sample2d_huge_reflection:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 4]}, grid: {shape: [1, 4, 5, 2], fill: huge}, padding_mode: reflection}
  sample2d_huge_bicubic:
    call: grid_sample
    args: {input: {shape: [1, 2, 4, 4]}, grid: {shape: [1, 4, 5, 2], fill: huge}, mode: bicubic, padding_mode: border}
  sample3d_huge:
    call: grid_sample
    args: {input: {shape: [1, 2, 2, 4, 4]}, grid: {shape: [1, 2, 3, 4, 3], fill: huge}}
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
    args: {input: {shape: [1, 4, 4, 3]}, grid: {shape: [1, 3, 3, 2], fill: spread}}
  sample3d_few_points:
    call: grid_sample
    args: {input: {shape: [1, 2, 5, 4, 6]}, grid: {shape: [1, 1, 2, 7, 3], fill: spread}}

  # Calls that must fail, each with the check that stops it and the whole message.
  grid_is_missing:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: null}
    fails: tensor
    message: >-
      `grid` must be a tensor, not nothing.
  mixed_grid_dtype:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: {shape: [2, 3, 3, 2], dtype: float64}}
    fails: dtype
    message: >-
      `grid` has dtype float64, but `input` has dtype float32.
  unknown_mode:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: {shape: [2, 3, 3, 2]}, mode: cubic}
    fails: choice
    message: >-
      `mode` must be one of ("bilinear", "nearest", "bicubic", "bspline"), not "cubic".
  align_corners_is_text:
    call: grid_sample
    args: {input: {shape: [2, 4, 5, 5]}, grid: {shape: [2, 3, 3, 2]}, align_corners: maybe}
    fails: flag
    message: >-
      `align_corners` must be true or false, not "maybe".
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
    fails: real
    message: >-
      `input` must hold real floating-point numbers, but its dtype is int64.
