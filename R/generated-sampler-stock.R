# Generated from spec/sampler/stock.py by `python -m opgen`. Do not edit.
#
# The "stock" and "shares" kernels: the value and the first gradients on stock's kernels.

# Stock finds a point's taps anew for each share of the channels, so none has fewer than this.
share_channels <- 8

# Whether stock's backward kernel for a CPU writes out of bounds for a NaN.
is_unguarded <- function(g) {
  length(g$input_size) == 2 && g$mode == "bilinear" && g$padding_mode != "zeros"
}

# Into how many samples to split a lone sample's channels.
share_count <- function(channels) {
  shares <- 1
  for (count in c(2, 4, 8)) {
    if (channels %% nonzero(count) == 0 && channels >= count * share_channels) {
      shares <- count
    }
  }
  shares
}
