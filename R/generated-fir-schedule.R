# Generated from spec/fir/schedule.py by `python -m opgen`. Do not edit.
#
# When each kernel of the table can run, and when it pays.

# Below this many upsampled values, a convolution's call takes longer than one phase's sums.
phase_values <- 524288

# Whether a CPU has work to do.
can_cut <- function(x) {
  is_on_cpu(x) && count_of(x) > 0
}

# Whether stock convolves many planes at once. Otherwise it makes a call for each.
has_depthwise_kernel <- function(x) {
  has_x86_onednn() && dtype_of(x) != "float64"
}

# Whether stock would copy the image to the layout of its kernel.
pieces_pay <- function(x) {
  has_depthwise_kernel(x) && !is_interleaved(x)
}

# The values of the image or of the result, whichever has more.
image_values <- function(x, r) {
  shape_of(x)[[1]] * r$channels * max(r$y$size * r$x$size, r$y$out * r$x$out)
}

# Whether stock's own copy would be padded to whole vectors, or be too large for the cache.
fir_turning_pays <- function(x, r) {
  values <- image_values(x, r)
  values >= (if (r$channels < few_channels) small else large) && pieces_pay(x)
}

# Whether a call for each phase costs more than the pixels that are then dropped.
has_small_phases <- function(x, r) {
  up <- r$y$up * r$x$up
  down <- r$y$down * r$x$down
  values <- shape_of(x)[[1]] * r$channels * r$y$out * r$x$out * down
  up > 1 && down > 1 && values < phase_values
}
