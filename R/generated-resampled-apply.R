# Generated from spec/resampled/apply.py by `python -m opgen`. Do not edit.
#
# Carries out a plan.

# A convolution's weight as a transposed one takes it, with its input channels first.
turned_weight <- function(w, groups) {
  if (groups == 1) {
    return(torch::torch_movedim(w, 1, 2))
  }
  blocks <- torch::torch_movedim(w$reshape(c(groups, -1, slice_of(shape_of(w), 1))), 2, 3)
  blocks$reshape(c(groups * shape_of(w)[[2]], -1, slice_of(shape_of(w), space)))
}

# The result of a checked call.
take_steps <- function(x, w, f, plan) {
  taps <- if (plan$resamples) filter_for(f, x)
  w <- if (plan$flips) w$flip(r_axis(c(2, 3))) else w
  for (step in plan$before) {
    x <- apply_fir(x, taps, step)
  }
  if (plan$transposed) {
    x <- conv_transpose2d_gradfix(
      x, turned_weight(w, plan$groups), NULL, plan$stride, 0, 0, plan$groups
    )
  } else {
    x <- conv2d_gradfix(x, w, NULL, plan$stride, plan$padding, 1, plan$groups)
  }
  for (step in plan$after) {
    x <- apply_fir(x, taps, step)
  }
  x
}
