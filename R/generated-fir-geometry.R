# Generated from spec/fir/geometry.py by `python -m opgen`. Do not edit.
#
# What decides the values of a resampling.
#
# Along an axis, result `o` is the sum over taps `k` of `w[k] * u[o * down + k - before]`. There
# `u[i * up]` is pixel `i`, the rest of `u` is zero, and `w` is the filter, reversed unless `flip`.

# A Axis as the tuple that the kernels take.
axis_to_script <- function(record) {
  remember(list("Axis", record), function() {
    fields <- list(
      script_int(record$size), script_int(record$out), script_int(record$up),
      script_int(record$down), script_int(record$before), script_int(record$after),
      script_int(record$taps)
    )
    torch::jit_tuple(fields)
  })
}

# A Resampling as the tuple that the kernels take.
fir_resampling_to_script <- function(record) {
  remember(list("Resampling", record), function() {
    fields <- list(
      axis_to_script(record$y), axis_to_script(record$x), script_int(record$channels),
      torch::jit_scalar(record$flip), script_float(record$gain)
    )
    torch::jit_tuple(fields)
  })
}

# An axis that one tap leaves as it is.
unchanged <- function(size) {
  list(size = size, out = size, up = 1, down = 1, before = 0, after = 0, taps = 1)
}

# The adjoint along an axis, for the reversed filter.
turned <- function(a) {
  update_record(
    a,
    size = a$out,
    out = a$size,
    up = a$down,
    down = a$up,
    before = a$taps - 1 - a$before
  )
}

# The resampling that takes the gradient of the result to that of the image.
adjoint <- function(r) {
  update_record(r, y = turned(r$y), x = turned(r$x), flip = !r$flip)
}
