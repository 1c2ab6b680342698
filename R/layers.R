# Layers with the arguments, initialisation and state dicts of torch's own.

# `op` is a name, so that a saved layer runs the code of whichever version loads it. Settings are
# read by `.subset2()`, since `$` first looks among the tensors and takes far longer.
conv_layer <- function(classname, stock, op) {
  forward <- function(input) {
    op(
      input, self$weight, self$bias, .subset2(self, "stride"),
      .subset2(self, "padding"), .subset2(self, "dilation"), .subset2(self, "groups"),
      .subset2(self, "padding_mode")
    )
  }
  layer_calling(classname, stock, op, forward)
}

conv_transpose_layer <- function(classname, stock, op) {
  forward <- function(input, output_size = NULL) {
    # As in stock, `output_size` overrides `output_padding` and may be a whole shape.
    if (!is.null(output_size) && length(output_size) == length(dim(input))) {
      output_size <- utils::tail(output_size, length(self$kernel_size))
    }
    extra <- if (is.null(output_size)) .subset2(self, "output_padding") else 0
    # Stock's constructor repeats a string for each axis.
    padding <- .subset2(self, "padding")
    if (is.character(padding)) padding <- padding[[1]]
    op(
      input, self$weight, self$bias, .subset2(self, "stride"),
      padding, extra, .subset2(self, "groups"), .subset2(self, "dilation"), output_size
    )
  }
  layer_calling(classname, stock, op, forward)
}

layer_calling <- function(classname, stock, op, forward) {
  body(forward) <- do.call(substitute, list(body(forward), list(op = as.name(op))))
  torch::nn_module(classname, inherit = stock, forward = forward, parent_env = topenv())
}

# Layers that release b2395d2 saved call this.
layer_tensor <- function(layer, name) {
  layer[[name]]
}

utils::globalVariables("self")

nn_conv1d_gradfix <- conv_layer("nn_conv1d_gradfix", torch::nn_conv1d, "conv1d_gradfix")
nn_conv2d_gradfix <- conv_layer("nn_conv2d_gradfix", torch::nn_conv2d, "conv2d_gradfix")
nn_conv3d_gradfix <- conv_layer("nn_conv3d_gradfix", torch::nn_conv3d, "conv3d_gradfix")

nn_conv_transpose1d_gradfix <- conv_transpose_layer(
  "nn_conv_transpose1d_gradfix", torch::nn_conv_transpose1d, "conv_transpose1d_gradfix"
)
nn_conv_transpose2d_gradfix <- conv_transpose_layer(
  "nn_conv_transpose2d_gradfix", torch::nn_conv_transpose2d, "conv_transpose2d_gradfix"
)
nn_conv_transpose3d_gradfix <- conv_transpose_layer(
  "nn_conv_transpose3d_gradfix", torch::nn_conv_transpose3d, "conv_transpose3d_gradfix"
)

nn_grid_sample_gradfix <- torch::nn_module(
  "nn_grid_sample_gradfix",
  initialize = function(mode = "bilinear", padding_mode = "zeros", align_corners = FALSE) {
    self$mode <- mode
    self$padding_mode <- padding_mode
    self$align_corners <- align_corners
  },
  forward = function(input, grid) {
    grid_sample_gradfix(input, grid, self$mode, self$padding_mode, self$align_corners)
  }
)
