doc: Calls of `spline_coefficients`. A short axis is reflected many times within a margin.

cases:
  spline: {call: spline_coefficients, args: {x: {shape: [2, 2, 4, 5]}}}
  spline_border: {call: spline_coefficients, args: {x: {shape: [1, 2, 40]}, padding_mode: border}}
  spline_reflection:
    call: spline_coefficients
    args: {x: {shape: [2, 3, 1, 4], layout: channels_last}, padding_mode: reflection}
  spline_mirror:
    call: spline_coefficients
    args: {x: {shape: [2, 1, 2, 1, 5], layout: gapped}, padding_mode: reflection, align_corners: true}
  spline_empty_batch: {call: spline_coefficients, args: {x: {shape: [0, 2, 3, 1]}, align_corners: null}}
  spline_of_a_scalar:
    call: spline_coefficients
    args: {x: {shape: []}}
    fails: samples_shape
    message: "`x` must have at least one spatial axis, and no empty one, but its shape is ()."
  spline_of_integers:
    call: spline_coefficients
    args: {x: {shape: [1, 1, 3], dtype: int64}}
    fails: real
    message: "`x` must hold real floating-point numbers, but its dtype is int64."
