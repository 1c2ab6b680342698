# Generated from spec/fir/portable.py by `python -m opgen`. Do not edit.
#
# Resampling on any device, as depthwise convolutions.
#
# A strided one computes no pixel that is dropped, and a transposed one multiplies no inserted
# zero. Where both are needed, each phase of the result is a strided one with its own taps.

fir_height <- 2

fir_width <- 3

# Whether a pixel's channels are neighbours. Reading a size here would upset a tracer.
is_interleaved <- function(x) {
  stride_of(x, common_channels) == 1 && stride_of(x, common_last) > 1
}

# A dense result in the dtype and layout of the image that it came from.
laid_out_as <- function(y, x) {
  if (is_interleaved(x)) {
    return(
      torch::torch_movedim(torch::torch_movedim(tensor_type_as(y, x), 2, 4)$contiguous(), 4, 2)
    )
  }
  tensor_type_as(y, x)$contiguous()
}
