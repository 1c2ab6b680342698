# Generated from spec/network/synthesis.py by `python -m opgen`. Do not edit.
#
# From styles to a picture. `styles` is always the result of the layer's own linear layer.

# The channels of an image, counted from the end so that both languages agree.
channel_axis <- -3

# The input of StyleGAN2, once for each style. Every later image takes its layout.
#
# A CPU's convolutions read channels-last images as they lie, and copy any others in and out.
first_image <- function(const, w) {
  copies <- c(shape_of(w)[[1]], 1, 1, 1)
  if (is_on_cpu(const)) {
    return(
      const$permute(r_axis(c(1, 2, 0)))$unsqueeze(1)$`repeat`(copies)$permute(r_axis(c(0, 3, 1, 2)))
    )
  }
  const$unsqueeze(1)$`repeat`(copies)
}

# The noise that a layer adds to its result for `x`.
layer_noise <- function(x, stored, strength, mode) {
  if (is.null(stored) || mode == "none") {
    return(NULL)
  }
  if (mode == "const") {
    return(stored * identity(strength))
  }
  shape <- c(shape_of(x)[[1]], 1, shape_of(stored))
  tensor_randn(shape, dtype = stored$dtype, device = stored$device) * identity(strength)
}

# A layer of StyleGAN2. One that upsamples is trained with its weight flipped.
styled_layer <- function(x, styles, weight, bias, f, stored_noise, noise_strength, noise_mode, up,
                         padding, demodulate, act, gain, clamp) {
  noise <- layer_noise(x, stored_noise, noise_strength, noise_mode)
  y <- modulated_conv2d_gradfix(x, weight, styles, noise, up, 1, padding, f, demodulate, up == 1)
  bias_act_gradfix(y, bias, -3, act, NULL, gain, clamp)
}

# The path round a residual block of StyleGAN2.
skip_layer <- function(x, weight, f, gain) {
  conv2d_resample_gradfix(x, tensor_type_as(weight * gain, x), f, 2)
}

# The picture so far at twice its size, plus a block's own, in the precision of `f`.
added_colours <- function(image, colours, f) {
  own <- tensor_type_as(colours, f)
  if (is.null(image)) own else upsample2d_gradfix(image, f) + own
}

# Where the pixels along an axis lie, in widths of the picture from its centre.
pixel_centres <- function(size, rate, like) {
  (tensor_arange(size, dtype = like$dtype, device = like$device) - (size - 1) / 2) / rate
}

# The input of StyleGAN3: plane waves that the styles turn and shift, and a mix of them.
#
# A wave is a row (x frequency, y frequency, phase), so a map of the plane acts on it from the
# right. The styles are a cosine, a sine and a shift, all times one unknown length.
fourier_features <- function(styles, weight, transform, freqs, phases, size, rate, bandwidth) {
  length <- tensor_narrow(styles, 1, 0, 2)$square()$sum(r_axis(1), keepdim = TRUE)$sqrt()
  move <- (styles / length)$unsqueeze(3)$unbind(2)
  stored <- freqs$unbind(2)
  across <- stored[[1]] * move[[1]] + stored[[2]] * move[[2]]
  down <- stored[[2]] * move[[1]] - stored[[1]] * move[[2]]
  rows <- torch::torch_stack(list(across, down, (across * move[[3]] + down * move[[4]])$neg()), 3)
  waves <- (rows$unsqueeze(4) * transform)$sum(r_axis(2))
  parts <- waves$unsqueeze(4)$unsqueeze(5)$unbind(3)
  # A transform that shrinks the picture pushes waves towards the limit of the grid. Those fade.
  speed <- (parts[[1]]$square() + parts[[2]]$square())$sqrt()
  level <- (number_first(rate / 2, "-", speed) / (rate / 2 - bandwidth))$clamp(0.0, 1.0)
  x <- pixel_centres(size[[1]], rate, freqs)
  y <- pixel_centres(size[[2]], rate, freqs)$unsqueeze(2)
  turns <- parts[[1]] * x + (parts[[2]] * y + (parts[[3]] + phases$reshape(c(-1, 1, 1))))
  features <- (turns * (2 * base::pi))$sin() * level
  mix <- weight / in_domain(sqrt(shape_of(weight)[[2]]))
  conv2d_resample_gradfix(features, mix$unsqueeze(3)$unsqueeze(4))
}

# A layer of StyleGAN3. `mean_square` is what its input had in training.
filtered_layer <- function(x, styles, weight, bias, mean_square, fu, fd, demodulate, up, down,
                           padding, gain, slope, clamp) {
  reach <- item_at(shape_of(weight), common_last) - 1
  y <- modulated_conv2d_gradfix(
    x, weight, styles, NULL, 1, 1, reach, NULL, demodulate, TRUE, mean_square$rsqrt()
  )
  filtered_lrelu_gradfix(y, fu, fd, bias, up, down, padding, gain, slope, clamp)
}

# Values from -1 to 1 as whole numbers from 0 to 255, with the channels last.
picture_levels <- function(images) {
  (images$permute(r_axis(c(0, 2, 3, 1))) * 127.5 + 128L)$clamp(0.0, 255.0)$floor()
}
