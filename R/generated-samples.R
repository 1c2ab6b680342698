# Generated from spec/ by `python -m opgen`. Do not edit.

# For each function: its tensors' shapes, its other arguments, and its op's kernels.
sample_calls <- list(
  bias_act = list(
    shapes = list(x = c(2, 3, 4, 5), b = c(3)),
    settings = list(act = "lrelu", clamp = 2),
    kernels = c("stock_node", "stepwise")
  ),
  conv1d = list(
    shapes = list(input = c(2, 3, 9), weight = c(4, 3, 3), bias = c(4)),
    settings = list(padding = 1),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv2d = list(
    shapes = list(input = c(2, 3, 5, 6), weight = c(4, 3, 3, 3), bias = c(4)),
    settings = list(padding = 1),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv3d = list(
    shapes = list(input = c(2, 2, 4, 3, 4), weight = c(3, 2, 2, 2, 3), bias = c(3)),
    settings = list(padding = 1),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv_transpose1d = list(
    shapes = list(input = c(2, 3, 5), weight = c(3, 2, 3), bias = c(2)),
    settings = list(stride = 2),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv_transpose2d = list(
    shapes = list(input = c(2, 3, 3, 4), weight = c(3, 2, 3, 3), bias = c(2)),
    settings = list(stride = 2, padding = 1, output_padding = 1),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv_transpose3d = list(
    shapes = list(input = c(1, 2, 2, 3, 2), weight = c(2, 3, 2, 2, 3), bias = c(3)),
    settings = list(stride = 2, output_padding = c(1, 0, 1)),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv1d_input = list(
    shapes = list(weight = c(2, 3, 3), grad_output = c(2, 2, 3)),
    settings = list(input_size = c(2, 3, 8), stride = 2),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv2d_input = list(
    shapes = list(weight = c(2, 3, 3, 3), grad_output = c(2, 2, 2, 2)),
    settings = list(input_size = c(2, 3, 6, 6), stride = 2),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv3d_input = list(
    shapes = list(weight = c(2, 2, 2, 2, 2), grad_output = c(1, 2, 2, 1, 2)),
    settings = list(input_size = c(1, 2, 4, 3, 5), stride = 2),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv1d_weight = list(
    shapes = list(input = c(2, 3, 8), grad_output = c(2, 2, 3)),
    settings = list(weight_size = c(2, 3, 3), stride = 2),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv2d_weight = list(
    shapes = list(input = c(2, 3, 6, 6), grad_output = c(2, 2, 2, 2)),
    settings = list(weight_size = c(2, 3, 3, 3), stride = 2),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  conv3d_weight = list(
    shapes = list(input = c(1, 2, 4, 3, 5), grad_output = c(1, 2, 2, 1, 2)),
    settings = list(weight_size = c(2, 2, 2, 2, 2), stride = 2),
    kernels = c("stock_node", "depthwise", "stock")
  ),
  filtered_lrelu = list(
    shapes = list(x = c(2, 2, 3, 4), fu = c(4), fd = c(4), b = c(2)),
    settings = list(up = 2, down = 2, padding = c(3, 2, 3, 2), gain = 0.25, clamp = 0.6),
    kernels = c("pieces", "planes")
  ),
  upfirdn2d = list(
    shapes = list(x = c(2, 2, 4, 5), f = c(4, 4)),
    settings = list(up = 2, padding = c(2, 1, 2, 1)),
    kernels = c("at_once", "pieces")
  ),
  filter2d = list(
    shapes = list(x = c(2, 2, 4, 5), f = c(4, 3)),
    settings = list(),
    kernels = c("at_once", "pieces")
  ),
  upsample2d = list(
    shapes = list(x = c(2, 2, 4, 5), f = c(4, 4)),
    settings = list(),
    kernels = c("at_once", "pieces")
  ),
  downsample2d = list(
    shapes = list(x = c(2, 2, 4, 6), f = c(4, 4)),
    settings = list(),
    kernels = c("at_once", "pieces")
  ),
  setup_filter = list(shapes = list(f = c(4)), settings = list(), kernels = c("at_once", "pieces")),
  lowpass_filter = list(
    shapes = list(),
    settings = list(taps = 12, cutoff = 2, width = 12, rate = 32),
    kernels = c()
  ),
  modulated_conv2d = list(
    shapes = list(
      x = c(2, 3, 3, 4),
      weight = c(2, 3, 3, 3),
      styles = c(2, 3),
      noise = c(2, 1, 3, 4)
    ),
    settings = list(padding = 1),
    kernels = c("stock_node", "direct", "slabs")
  ),
  conv2d_resample = list(
    shapes = list(x = c(2, 2, 3, 4), w = c(3, 2, 3, 3), f = c(4, 4)),
    settings = list(up = 2, padding = 1, flip_weight = FALSE),
    kernels = c()
  ),
  grid_sample = list(
    shapes = list(input = c(2, 3, 4, 5), grid = c(2, 3, 4, 2)),
    settings = list(),
    kernels = c("flat", "rows", "shares", "stock", "planes", "in_place")
  ),
  spline_coefficients = list(
    shapes = list(x = c(2, 2, 4, 5)),
    settings = list(),
    kernels = c("pieces")
  )
)
