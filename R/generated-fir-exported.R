# Generated from spec/fir/exported.py by `python -m opgen`. Do not edit.
#
# Resampling as an exporter records it, in steps that hold for an image of any size.
#
# Every padding here follows from the settings alone. Upsampling takes one convolution for each
# phase, which runtimes for exported graphs do faster than a transposed one.

# An image with zeros added on its left, right, top and bottom. A negative amount crops.
margined <- function(x, edges) {
  if (max(nonempty(edges)) > 0) {
    x <- torch::nnf_pad(x, pmax(edges, 0))
  }
  if (min(nonempty(edges)) < 0) torch::nnf_pad(x, pmin(edges, 0)) else x
}

# An image with margins, correlated with 2-D taps.
slid <- function(x, w, edges, stride, channels) {
  shared <- c(max(min(edges[[3]], edges[[4]]), 0), max(min(edges[[1]], edges[[2]]), 0))
  rest <- on_zipped(
    function(edge, part) edge - part, edges, c(shared[[2]], shared[[2]], shared[[1]], shared[[1]])
  )
  weight <- w$expand(c(channels, 1, -1, -1))$contiguous()
  stock_conv(margined(x, rest), weight, NULL, stride, shared, c(1, 1), FALSE, c(0, 0), channels)
}

# Images whose pixels take turns along an axis.
interleaved <- function(parts, axis) {
  if (length(parts) == 1) {
    parts[[1]]
  } else {
    tensor_flatten(torch::torch_stack(parts, r_axis(axis + 1)), r_axis(axis), r_axis(axis + 1))
  }
}

# Upsample, pad and correlate. Each phase is computed as far as the longest one reaches.
upsampled <- function(x, w, r) {
  high <- (r$y$taps - 1) %/% nonzero(r$y$up) + 1
  wide <- (r$x$taps - 1) %/% nonzero(r$x$up) + 1
  filled <- margined(
    w$flip(r_axis(c(0, 1))), c(0, wide * r$x$up - r$x$taps, 0, high * r$y$up - r$y$taps)
  )
  phases <- filled$reshape(c(high, r$y$up, wide, r$x$up))
  parts <- list()
  rows <- list()
  for (i in count_range(r$y$up)) {
    for (j in count_range(r$x$up)) {
      down <- (r$y$taps - 1 - i) %/% nonzero(r$y$up) + 1
      across <- (r$x$taps - 1 - j) %/% nonzero(r$x$up) + 1
      if (down > 0 && across > 0) {
        taps <- margined(
          tensor_select(tensor_select(phases, 3, j), 1, i), c(0, across - wide, 0, down - high)
        )
        edges <- c(across - 1, wide - 1, down - 1, high - 1)
        # The tracing ONNX exporter loses a padded tensor's shape, unless it is said again.
        taps <- taps$reshape(c(down, across))$flip(r_axis(c(0, 1)))
        parts <- c(parts, list(slid(x, taps, edges, c(1, 1), r$channels)))
      } else {
        parts <- c(parts, list(torch::torch_zeros_like(parts[[1]])))
      }
    }
    rows <- c(rows, list(interleaved(slice_of(parts, i * r$x$up), fir_width)))
  }
  left <- r$x$before - r$x$taps + 1
  top <- r$y$before - r$y$taps + 1
  right <- r$x$after - (wide - 1) * r$x$up
  bottom <- r$y$after - (high - 1) * r$y$up
  margined(interleaved(rows, fir_height), c(left, right, top, bottom))
}

# One pass with 2-D taps.
exported_pass <- function(x, w, r) {
  stride <- c(r$y$down, r$x$down)
  if (r$y$up == 1 && r$x$up == 1) {
    return(slid(x, w, c(r$x$before, r$x$after, r$y$before, r$y$after), stride, r$channels))
  }
  y <- upsampled(x, w, r)
  if (max(nonempty(stride)) == 1) {
    y
  } else {
    slid(y, tensor_new_full(w, c(1, 1), 1.0), repeated(0, 4), stride, r$channels)
  }
}

# The resampled image, in the precision of `x`.
exported_fir <- function(x, f, r) {
  w <- if (is.null(f)) tensor_new_full(x, c(1, 1), 1.0) else f
  w <- if (r$flip) w else w$flip(r_axis(c(count_range(rank_of(w)))))
  if (rank_of(w) == 2) {
    return(exported_pass(x, w * r$gain, r))
  }
  x <- exported_pass(x, w$unsqueeze(1), update_record(r, y = unchanged(r$y$size)))
  exported_pass(x, w$unsqueeze(2) * r$gain, update_record(r, x = unchanged(r$x$out)))
}

# The result of a checked call.
apply_fir <- function(x, f, r) {
  if (is_exporting()) laid_out_as(exported_fir(common_widened(x), f, r), x) else fir(x, f, r)
}
