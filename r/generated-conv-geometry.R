# Generated from spec/conv_geometry.yaml by `python -m opgen`. Do not edit.
#
# The geometry of a convolution, and the rule that chooses its route.

# Below this many activations, a route's extra calls cost more than it saves.
conv_small <- 131072

# Activations per piece. Temporaries this small stay in cache and are reused.
conv_piece <- 1048576

# oneDNN copies the filter on each call, so a piece must be this many times its size.
filters_per_piece <- 4

# From this many activations (32 MiB), a temporary outgrows the cache and is mapped anew.
conv_large <- 8388608

# From this many pixels, one sample fills a matrix product.
pointwise_pixels <- 256

# Up to this many channels, a 1x1 layer waits on memory, not on arithmetic.
pointwise_depth <- 128

# From this many channels, the products saved outweigh the tile transforms.
winograd_depth <- 128

# From this many tiles, the products saved outweigh the filter transform.
winograd_tiles <- 128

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

# Name the fastest way to run a convolution and its adjoints.
#
# Every route but "direct" works around a cost of oneDNN's float32 kernels.
choose_conv_route <- function(like, batch, weight_shape, g) {
  if (is_tracing() || device_of(like) != "cpu" || dtype_of(like) != "float32") {
    return("direct")
  }
  depth <- weight_shape[[2]]
  filters <- weight_shape[[1]] %/% g$groups
  pixels <- prod(g$output_size)
  activations <- batch * g$groups * pmax(depth * prod(g$input_size), filters * pixels)
  if (activations < conv_small || depth == 0 || !has_onednn()) {
    return("direct")
  }
  if (depth == 1 && filters == 1) {
    return("depthwise")
  }
  narrow <- pmin(depth, filters)
  dense <- all(g$stride == 1) && all(g$dilation == 1)
  if (dense && all(g$kernel_size == 1) && all(g$padding == 0)) {
    if (pixels >= pointwise_pixels && narrow <= pointwise_depth) {
      return("pointwise")
    }
  }
  if (dense && length(g$stride) == 2 && all(g$kernel_size == 3) && all(g$padding <= 2)) {
    if (narrow >= winograd_depth && batch * pixels >= 4 * winograd_tiles) {
      return("winograd")
    }
  }
  if (dense && length(g$stride) == 3 && g$groups == 1) {
    return("swapped")
  }
  if (activations >= conv_large) "pieces" else "direct"
}

# The same geometry on its fastest route.
with_route <- function(like, batch, weight_shape, g) {
  route <- choose_conv_route(like, batch, weight_shape, g)
  piece <- if (route == "pieces") pmax(g$piece, filters_per_piece * prod(weight_shape)) else g$piece
  update_record(g, route = route, piece = piece)
}
