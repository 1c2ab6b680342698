# Generated from spec/spline/op.yaml by `python -m opgen`. Do not edit.
#
# The coefficients of the cubic B-spline through some samples.
#
# Along one axis, the spline's value at sample i is (c[i - 1] + 4 c[i] + c[i + 1]) / 6, where the
# padding says what c is beyond each end. `prefilter` solves that for c along every axis. It is
# linear, and its adjoint solves the transposed system, so it differentiates into itself.

# Check the arguments of `spline_coefficients`, and read those that it needs.
read_spline_coefficients <- function(x, padding_mode, align_corners) {
  key <- list("spline.functions.read_spline_coefficients", facts_of(x), padding_mode, align_corners)
  remember(key, function() {
    check_tensor(x, "x")
    padding_mode <- read_choice(padding_mode, "padding_mode", c("zeros", "border", "reflection"))
    align_corners <- if (is.null(align_corners)) NULL else read_flag(align_corners, "align_corners")
    check_samples_shape(shape_of(x))
    check_real(x, "x")
    plan <- ends_for(padding_mode, align_corners)
    plan
  })
}

# Make a B-spline pass through an image's pixels.
run_spline_coefficients <- function(x, padding_mode, align_corners) {
  plan <- read_spline_coefficients(x, padding_mode, align_corners)
  if (is_jit_tracing()) {
    x <- held_to(x, space, slice_of(shape_of(x), space))
  }
  prefilter(x, plan, FALSE)
}

# Make a B-spline pass through an image's pixels.
spline_coefficients_gradfix <- function(x, padding_mode = c("zeros", "border", "reflection"),
                                        align_corners = FALSE) {
  padding_mode <- match_choice(padding_mode, c("zeros", "border", "reflection"))
  run_spline_coefficients(x, padding_mode, align_corners)
}
