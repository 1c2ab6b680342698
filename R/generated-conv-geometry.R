# Generated from spec/conv_geometry.yaml by `python -m opgen`. Do not edit.
#
# The geometry of a convolution.

# Activations per piece. Temporaries this small stay in cache and are reused.
conv_piece <- 1048576

# From this many activations (32 MiB), a temporary outgrows the cache and is mapped anew.
conv_large <- 8388608

# A Geometry record as the tuple that the kernels take.
geometry_to_script <- function(record) {
  fields <- list(
    as.integer(record$stride), as.integer(record$padding), as.integer(record$dilation),
    torch::jit_scalar(as.integer(record$groups)), as.integer(record$input_size),
    as.integer(record$kernel_size), as.integer(record$output_size), as.integer(record$remainder),
    record$route, torch::jit_scalar(as.integer(record$piece)),
    torch::jit_scalar(as.integer(record$large)), torch::jit_scalar(record$is_weight)
  )
  torch::jit_tuple(fields)
}

# The pixels that a dilated kernel covers.
kernel_span <- function(kernel_size, dilation) {
  dilation * (kernel_size - 1) + 1
}

# Describe the convolution of an input of this size, on the direct route.
make_geometry <- function(input_size, kernel_size, stride, padding, dilation, groups) {
  room <- input_size + 2 * padding - kernel_span(kernel_size, dilation)
  list(
    stride = stride,
    padding = padding,
    dilation = dilation,
    groups = groups,
    input_size = input_size,
    kernel_size = kernel_size,
    output_size = room %/% stride + 1,
    remainder = room %% stride,
    route = "direct",
    piece = conv_piece,
    large = conv_large,
    is_weight = TRUE
  )
}
