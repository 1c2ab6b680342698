# Generated from spec/conv/geometry.py by `python -m opgen`. Do not edit.
#
# What decides the values of a convolution.

complex <- c("complex32", "complex64", "complex128")

# A Geometry as the tuple that the kernels take.
geometry_to_script <- function(record) {
  remember(list("Geometry", record), function() {
    fields <- list(
      as.integer(record$stride), as.integer(record$padding), as.integer(record$dilation),
      script_int(record$groups), torch::jit_scalar(record$transposed), as.integer(record$remainder),
      as.integer(record$input_shape), as.integer(record$weight_shape),
      as.integer(record$output_shape)
    )
    torch::jit_tuple(fields)
  })
}

# The pixels that a dilated kernel covers.
kernel_span <- function(kernel_size, dilation) {
  on_zipped(function(k, d) d * (k - 1) + 1, kernel_size, dilation)
}
