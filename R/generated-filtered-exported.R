# Generated from spec/filtered/exported.py by `python -m opgen`. Do not edit.
#
# The filtered leaky ReLU as an exporter records it, for an image of any size.

# The result.
exported_leak <- function(x, fu, fd, b, p) {
  z <- exported_fir(biased(common_widened(x), b, common_channels), fu, p$first)
  h <- response(z, "lrelu", p$slope, 1.0, p$clamps, p$clamp)
  laid_out_as(exported_fir(h, fd, p$second), x)
}
