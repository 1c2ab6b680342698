# Generated from spec/fir/schedule.py by `python -m opgen`. Do not edit.
#
# When the row of the kernel table can run, and when it pays.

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
