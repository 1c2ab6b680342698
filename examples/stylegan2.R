# StyleGAN2-style networks and their two penalties.
#
# `ops` is `gradfix_ops`, or a list of the same functions. `widths` lists the channels at
# 4, 8, 16... pixels.

library(torch)

gradfix_ops <- list(
  conv2d = styleganfix::conv2d_gradfix,
  conv2d_resample = styleganfix::conv2d_resample_gradfix,
  modulated_conv2d = styleganfix::modulated_conv2d_gradfix,
  grid_sample = styleganfix::grid_sample_gradfix,
  bias_act = styleganfix::bias_act_gradfix,
  setup_filter = styleganfix::setup_filter_gradfix,
  upsample2d = styleganfix::upsample2d_gradfix,
  downsample2d = styleganfix::downsample2d_gradfix
)

blur_filter <- function(ops) {
  nn_buffer(ops$setup_filter(c(1, 3, 3, 1)), persistent = FALSE)
}

# Unit-variance weights that are scaled when used, so that all layers learn at one rate.
scaled_layer <- nn_module(
  initialize = function(op, shape, gain = 1) {
    self$op <- op
    self$raw <- nn_parameter(torch_randn(shape))
    self$bias <- nn_parameter(torch_zeros(shape[[1]]))
    self$scale <- gain / sqrt(prod(shape[-1]))
  },
  forward = function(x, ...) {
    self$op(x, self$raw * self$scale, self$bias, ...)
  }
)

# The same, with a leaky ReLU.
active_layer <- nn_module(
  inherit = scaled_layer,
  initialize = function(ops, shape, gain = sqrt(2), conv = ops$conv2d) {
    super$initialize(if (length(shape) == 2) nnf_linear else conv, shape)
    self$bias_act <- ops$bias_act
    self$gain <- gain
  },
  forward = function(x, ...) {
    x <- self$op(x, self$raw * self$scale, ...)
    self$bias_act(x, self$bias, act = "lrelu", gain = self$gain)
  }
)

# A convolution whose input channels a style scales. A 1x1 one paints the image.
modulated <- nn_module(
  inherit = scaled_layer,
  initialize = function(ops, latent, before, after, kernel) {
    self$affine <- scaled_layer(nnf_linear, c(before, latent))
    super$initialize(ops$modulated_conv2d, c(after, before, kernel, kernel), gain = 0.35)
    self$bias_act <- ops$bias_act
    self$edge <- kernel %/% 2
    self$blur <- blur_filter(ops)
  },
  forward = function(x, w, up = 1) {
    edge <- self$edge
    x <- self$op(
      x, self$raw * self$scale, self$affine(w) + 1, NULL, up, 1, edge, self$blur,
      demodulate = edge > 0, flip_weight = up == 1
    )
    self$bias_act(x, self$bias, act = if (edge > 0) "lrelu" else "linear")
  }
)

generator <- nn_module(
  initialize = function(ops, widths, latent, colours) {
    layers <- function(before, after, kernel) {
      nn_module_list(Map(function(a, b) modulated(ops, latent, a, b, kernel), before, after))
    }
    self$ops <- ops
    self$styles <- nn_sequential(
      active_layer(ops, c(latent, latent)), active_layer(ops, c(latent, latent))
    )
    self$blur <- blur_filter(ops)
    self$start <- nn_parameter(torch_randn(1, widths[[1]], 4, 4))
    self$ups <- layers(head(widths, -1), widths[-1], 3)
    self$convs <- layers(widths, widths, 3)
    self$paints <- layers(widths, colours, 1)
  },
  forward = function(w) {
    x <- self$convs[[1]](self$start$expand(c(nrow(w), -1, -1, -1)), w)
    image <- self$paints[[1]](x, w)
    for (i in seq_along(self$ups)) {
      x <- self$convs[[i + 1]](self$ups[[i]](x, w, up = 2), w)
      image <- self$ops$upsample2d(image, self$blur) + self$paints[[i + 1]](x, w)
    }
    image
  }
)

down_block <- nn_module(
  initialize = function(ops, before, after) {
    self$ops <- ops
    self$blur <- blur_filter(ops)
    self$first <- active_layer(ops, c(before, before, 3, 3))
    self$second <- active_layer(ops, c(after, before, 3, 3), gain = 1, conv = ops$conv2d_resample)
    self$skip <- scaled_layer(ops$conv2d, c(after, before, 1, 1), gain = sqrt(0.5))
  },
  forward = function(x) {
    skip <- self$skip(self$ops$downsample2d(x, self$blur))
    self$second(self$first(x, padding = 1), self$blur, down = 2, padding = 1) + skip
  }
)

discriminator <- nn_module(
  initialize = function(ops, widths, colours) {
    down <- rev(widths)
    self$read <- active_layer(ops, c(down[[1]], colours, 1, 1))
    blocks <- Map(function(a, b) down_block(ops, a, b), head(down, -1), down[-1])
    self$blocks <- do.call(nn_sequential, blocks)
    self$last <- active_layer(ops, c(widths[[1]], widths[[1]] + 1, 3, 3))
    self$hidden <- active_layer(ops, c(widths[[1]], widths[[1]] * 16))
    self$verdict <- scaled_layer(nnf_linear, c(1, widths[[1]]))
  },
  forward = function(images) {
    x <- self$blocks(self$read(images))
    variety <- (x$var(dim = 1, unbiased = FALSE) + 1e-8)$sqrt()$mean()$expand(c(nrow(x), 1, 4, 4))
    x <- self$last(torch_cat(list(x, variety), 2), padding = 1)
    self$verdict(self$hidden(x$flatten(start_dim = 2)))
  }
)

# Turn, stretch and shift each image a little.
augment <- function(ops, images) {
  motion <- (torch_eye(2, 3) + 0.04 * torch_randn(nrow(images), 2, 3))$to(device = images$device)
  grid <- nnf_affine_grid(motion, dim(images), align_corners = FALSE)
  ops$grid_sample(images, grid, padding_mode = "border")
}

input_gradient <- function(y, x, cotangent = NULL) {
  styleganfix::autograd_grad_gradfix(y, x, cotangent, create_graph = TRUE)[[1]]
}

# The mean squared gradient of the discriminator at real images.
r1_penalty <- function(scores, images) {
  input_gradient(scores$sum(), images)$square()$sum() / nrow(images)
}

# How fast each image moves along `noise` as its style changes.
path_lengths <- function(images, w, noise) {
  input_gradient(images, w, noise / dim(images)[[4]])$square()$sum(2)$sqrt()
}
