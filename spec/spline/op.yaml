doc: |
  The coefficients of the cubic B-spline through some samples.

  Along one axis, the spline's value at sample i is (c[i - 1] + 4 c[i] + c[i + 1]) / 6, where the
  padding says what c is beyond each end. `prefilter` solves that for c along every axis. It is
  linear, and its adjoint solves the transposed system, so it differentiates into itself.

primitives:
  prefilter:
    doc: Solves the spline's equations, or their transpose, along each spatial axis.
    args: {x: Tensor, ends: str, transposed: bool}
    forward: solve_axes(x, ends, transposed)
    grads:
      x: prefilter(grad, ends, not transposed)
    linear: [x]

functions:
  spline_coefficients:
    title: Make a B-spline pass through an image's pixels
    cites: [splines]
    doc: >-
      With `mode = "bspline"`, `grid_sample` takes its input as a spline's coefficients, and so
      blurs an image. This gives the coefficients whose spline passes through every pixel. Give
      both functions the same `padding_mode` and `align_corners`. With `"reflection"`, the result
      is that of SciPy's `spline_filter`, in its mode `"mirror"` if the corners are aligned and
      `"reflect"` if not. `"border"` gives that of its mode `"nearest"`. The padding bends the
      spline near each edge. So for a loss on curvature, leave a margin of one control point:
      sample no farther out than the second pixel from each edge. That is enough for learned
      coefficients. In those that this function gives, some of the bend reaches further in, and it
      shrinks 3.7 times with each pixel.
      A value that is not finite spoils the coefficients within 15 pixels of it, or 31 in float64.
    args:
      x:
        type: tensor
        doc: Shape (batch, channels, spatial axes), with any number of spatial axes.
      padding_mode:
        type: choice
        choices: [zeros, border, reflection]
        doc: What `grid_sample` will find outside the coefficients.
      align_corners:
        type: flag | None
        default: False
        doc: As in `grid_sample`. It matters only for `"reflection"`.
    returns: A tensor of the same shape and dtype.
    checks:
      - check_samples_shape(x.shape)
      - check_real(x, "x")
    plan: ends_for(padding_mode, align_corners)
    body: |
      if is_jit_tracing():
          x = held_to(x, SPACE, x.shape[SPACE:])
      return prefilter(x, plan, False)

checks:
  samples_shape:
    args: {shape: Ints}
    require: len(shape) > SPACE and all(size > 0 for size in shape[SPACE:])
    message: "`x` must have at least one spatial axis, and no empty one, but its shape is {shape}."

kernels:
  pieces:
    doc: On a CPU, bundles of lines that stay in cache. No whole temporary image is made.
    prefilter:
      needs: x.is_cpu and x.numel() > 0
      pays: x.numel() > 2 * BUNDLE
      run: solve_in_pieces(x, ends, transposed)
