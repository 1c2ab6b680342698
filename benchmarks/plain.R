# Each op as its definition reads, one stock call for each step. plain.py is its twin.
#
# The names and arguments are styleganfix's, so `plain_ops` can stand in as a network's `ops`.

plain_bias_act <- function(x, b = NULL, dim = 2, act = "linear", alpha = NULL, gain = NULL,
                           clamp = NULL) {
  if (!is.null(b)) {
    x <- x + b$view(c(-1, rep(1, if (dim < 0) -dim - 1 else x$ndim - dim)))
  }
  x <- switch(act,
    linear = x,
    lrelu = torch::nnf_leaky_relu(x, if (is.null(alpha)) 0.2 else alpha),
    tanh = x$tanh(),
    swish = torch::nnf_silu(x),
    getExportedValue("torch", paste0("nnf_", act))(x)
  )
  if (is.null(gain)) {
    gain <- if (act %in% c("relu", "lrelu", "swish")) sqrt(2) else 1
  }
  if (gain != 1) x <- x * gain
  if (is.null(clamp)) x else x$clamp(-clamp, clamp)
}

plain_sides <- function(padding) {
  if (length(padding) == 4) padding else rep(rep_len(padding, 2), each = 2)
}

plain_setup_filter <- function(f, gain = 1) {
  taps <- f / sum(f) * sqrt(gain)
  torch::torch_tensor(if (length(f) >= 8) taps else outer(taps, taps))
}

plain_upfirdn2d <- function(x, f, up = 1, down = 1, padding = 0, flip_filter = FALSE, gain = 1) {
  up <- rep_len(up, 2)
  down <- rep_len(down, 2)
  if (any(up != 1)) {
    cells <- torch::nnf_pad(x$unsqueeze(4)$unsqueeze(6), c(0, up[[1]] - 1, 0, 0, 0, up[[2]] - 1))
    x <- cells$reshape(dim(x) * c(1, 1, rev(up)))
  }
  if (any(padding != 0)) {
    x <- torch::nnf_pad(x, plain_sides(padding))
  }
  if (is.null(f)) f <- torch::torch_ones(1, 1, device = x$device)
  for (taps in if (f$ndim == 2) list(f * gain) else list(f$unsqueeze(1) * gain, f$unsqueeze(2))) {
    weight <- (if (flip_filter) taps else taps$flip(1:2))$`repeat`(c(ncol(x), 1, 1, 1))
    x <- torch::nnf_conv2d(x, weight$to(dtype = x$dtype), groups = ncol(x))
  }
  size <- dim(x)
  if (all(down == 1)) x else x[, , 1:size[[3]]:down[[2]], 1:size[[4]]:down[[1]]]
}

plain_centred <- function(x, f, up = 1, down = 1, padding = 0, flip_filter = FALSE, gain = 1) {
  taps <- rep_len(if (is.null(f)) 1 else rev(dim(f)), 2)
  first <- (taps + up - down) %/% 2
  sides <- plain_sides(padding) + c(rbind(first, taps - down - first))
  plain_upfirdn2d(x, f, up, down, sides, flip_filter, gain * prod(rep_len(up, 2)))
}

plain_filtered_lrelu <- function(x, fu = NULL, fd = NULL, b = NULL, up = 1, down = 1, padding = 0,
                                 gain = sqrt(2), slope = 0.2, clamp = NULL, flip_filter = FALSE) {
  x <- plain_upfirdn2d(plain_bias_act(x, b), fu, up, 1, padding, flip_filter, prod(rep_len(up, 2)))
  x <- plain_bias_act(x, act = "lrelu", alpha = slope, gain = gain, clamp = clamp)
  plain_upfirdn2d(x, fd, 1, down, 0, flip_filter)
}

# The convolution takes the stride, as in any StyleGAN. It goes up or down, but not both.
plain_conv2d_resample <- function(x, w, f = NULL, up = 1, down = 1, padding = 0,
                                  flip_weight = TRUE) {
  if (flip_weight == (up > 1)) w <- w$flip(3:4)
  if (up == 1 && down == 1) {
    return(torch::nnf_conv2d(x, w, padding = padding))
  }
  taps <- if (is.null(f)) 1 else nrow(f)
  if (up > 1) {
    edges <- c((taps + up - 1) %/% 2, (taps + up) %/% 2 - 1) - (dim(w)[[4]] - 1 - padding)
    x <- torch::nnf_conv_transpose2d(x, w$transpose(1, 2), stride = up)
    return(plain_upfirdn2d(x, f, padding = rep(edges, 2), gain = up^2))
  }
  edges <- padding + (taps - down + 1:0) %/% 2
  torch::nnf_conv2d(plain_upfirdn2d(x, f, padding = rep(edges, 2)), w, stride = down)
}

plain_modulated_conv2d <- function(x, weight, styles, noise = NULL, up = 1, down = 1, padding = 0,
                                   resample_filter = NULL, demodulate = TRUE, flip_weight = TRUE) {
  x <- x * styles$unsqueeze(3)$unsqueeze(4)
  x <- plain_conv2d_resample(x, weight, resample_filter, up, down, padding, flip_weight)
  if (demodulate) {
    variance <- torch::nnf_linear(styles$square(), weight$square()$sum(c(3, 4)))
    x <- x * (variance + 1e-8)$rsqrt()$unsqueeze(3)$unsqueeze(4)
  }
  if (is.null(noise)) x else x + noise
}

plain_ops <- list(
  conv2d = torch::nnf_conv2d,
  conv_transpose2d = torch::nnf_conv_transpose2d,
  conv2d_resample = plain_conv2d_resample,
  modulated_conv2d = plain_modulated_conv2d,
  grid_sample = function(input, grid, mode = "bilinear", padding_mode = "zeros",
                         align_corners = FALSE) {
    torch::nnf_grid_sample(input, grid, mode, padding_mode, align_corners)
  },
  bias_act = plain_bias_act,
  setup_filter = plain_setup_filter,
  upfirdn2d = plain_upfirdn2d,
  filter2d = function(x, f, ...) plain_centred(x, f, 1, 1, ...),
  upsample2d = function(x, f, up = 2, ...) plain_centred(x, f, up, 1, ...),
  downsample2d = function(x, f, down = 2, ...) plain_centred(x, f, 1, down, ...),
  filtered_lrelu = plain_filtered_lrelu
)
