# Generated from spec/conv_functions.yaml by `python -m opgen`. Do not edit.
#
# The public convolutions.

# Carry out a plan on real tensors.
run_real_conv <- function(input, w, b, plan) {
  x <- if (plan$unbatched) input$unsqueeze(1) else input
  x <- pad_edges(x, plan$input_edges, plan$padding_mode)
  if (plan$transposed) {
    y <- if (is_tracked(x, w, b)) conv_dx(x, w, b, plan$g) else direct_conv_dx(x, w, b, plan$g)
    y <- pad_edges(y, plan$output_edges, "zeros")
  } else {
    y <- if (is_tracked(x, w, b)) conv(x, w, b, plan$g) else direct_conv(x, w, b, plan$g)
  }
  if (plan$unbatched) y$squeeze(1) else y
}

# Carry out a plan. A complex product takes three real ones.
run_conv <- function(x, w, b, plan) {
  if (!plan$is_complex) {
    return(run_real_conv(x, w, b, plan))
  }
  b_real <- if (is.null(b)) NULL else torch::torch_real(b)
  b_sum <- if (is.null(b)) NULL else torch::torch_real(b) + torch::torch_imag(b)
  reals <- run_real_conv(torch::torch_real(x), torch::torch_real(w), b_real, plan)
  imags <- run_real_conv(torch::torch_imag(x), torch::torch_imag(w), NULL, plan)
  sums <- run_real_conv(
    torch::torch_real(x) + torch::torch_imag(x), torch::torch_real(w) + torch::torch_imag(w), b_sum,
    plan
  )
  torch::torch_complex(reals - imags, sums - reals - imags)
}

# Convolution with gradients of any order.
conv1d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0, dilation = 1,
                           groups = 1,
                           padding_mode = c("zeros", "reflect", "replicate", "circular")) {
  padding_mode <- match_choice(padding_mode, c("zeros", "reflect", "replicate", "circular"))
  if (is_autocasting()) {
    input <- autocast(input)
    weight <- autocast(weight)
    bias <- autocast(bias)
  }
  plan <- plan_conv(1, input, weight, bias, stride, padding, dilation, groups, padding_mode)
  run_conv(input, weight, bias, plan)
}

# Convolution with gradients of any order.
conv2d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0, dilation = 1,
                           groups = 1,
                           padding_mode = c("zeros", "reflect", "replicate", "circular")) {
  padding_mode <- match_choice(padding_mode, c("zeros", "reflect", "replicate", "circular"))
  if (is_autocasting()) {
    input <- autocast(input)
    weight <- autocast(weight)
    bias <- autocast(bias)
  }
  plan <- plan_conv(2, input, weight, bias, stride, padding, dilation, groups, padding_mode)
  run_conv(input, weight, bias, plan)
}

# Convolution with gradients of any order.
conv3d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0, dilation = 1,
                           groups = 1,
                           padding_mode = c("zeros", "reflect", "replicate", "circular")) {
  padding_mode <- match_choice(padding_mode, c("zeros", "reflect", "replicate", "circular"))
  if (is_autocasting()) {
    input <- autocast(input)
    weight <- autocast(weight)
    bias <- autocast(bias)
  }
  plan <- plan_conv(3, input, weight, bias, stride, padding, dilation, groups, padding_mode)
  run_conv(input, weight, bias, plan)
}

# Transposed convolution with gradients of any order.
conv_transpose1d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0,
                                     output_padding = 0, groups = 1, dilation = 1,
                                     output_size = NULL) {
  if (is_autocasting()) {
    input <- autocast(input)
    weight <- autocast(weight)
    bias <- autocast(bias)
  }
  plan <- plan_conv_transpose(
    1, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
  )
  run_conv(input, weight, bias, plan)
}

# Transposed convolution with gradients of any order.
conv_transpose2d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0,
                                     output_padding = 0, groups = 1, dilation = 1,
                                     output_size = NULL) {
  if (is_autocasting()) {
    input <- autocast(input)
    weight <- autocast(weight)
    bias <- autocast(bias)
  }
  plan <- plan_conv_transpose(
    2, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
  )
  run_conv(input, weight, bias, plan)
}

# Transposed convolution with gradients of any order.
conv_transpose3d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0,
                                     output_padding = 0, groups = 1, dilation = 1,
                                     output_size = NULL) {
  if (is_autocasting()) {
    input <- autocast(input)
    weight <- autocast(weight)
    bias <- autocast(bias)
  }
  plan <- plan_conv_transpose(
    3, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
  )
  run_conv(input, weight, bias, plan)
}

# Gradient of a convolution with respect to its input.
conv1d_input_gradfix <- function(input_size, weight, grad_output, stride = 1, padding = 0,
                                 dilation = 1, groups = 1) {
  parts <- plan_conv_input(1, input_size, weight, grad_output, stride, padding, dilation, groups)
  g <- parts[[1]]
  edges <- parts[[2]]
  pad_edges(conv_dx(grad_output, weight, NULL, g), edges, "zeros")
}

# Gradient of a convolution with respect to its input.
conv2d_input_gradfix <- function(input_size, weight, grad_output, stride = 1, padding = 0,
                                 dilation = 1, groups = 1) {
  parts <- plan_conv_input(2, input_size, weight, grad_output, stride, padding, dilation, groups)
  g <- parts[[1]]
  edges <- parts[[2]]
  pad_edges(conv_dx(grad_output, weight, NULL, g), edges, "zeros")
}

# Gradient of a convolution with respect to its input.
conv3d_input_gradfix <- function(input_size, weight, grad_output, stride = 1, padding = 0,
                                 dilation = 1, groups = 1) {
  parts <- plan_conv_input(3, input_size, weight, grad_output, stride, padding, dilation, groups)
  g <- parts[[1]]
  edges <- parts[[2]]
  pad_edges(conv_dx(grad_output, weight, NULL, g), edges, "zeros")
}

# Gradient of a convolution with respect to its weight.
conv1d_weight_gradfix <- function(input, weight_size, grad_output, stride = 1, padding = 0,
                                  dilation = 1, groups = 1) {
  parts <- plan_conv_weight(1, input, weight_size, grad_output, stride, padding, dilation, groups)
  g <- parts[[1]]
  edges <- parts[[2]]
  conv_dw(pad_edges(input, edges, "zeros"), grad_output, g)
}

# Gradient of a convolution with respect to its weight.
conv2d_weight_gradfix <- function(input, weight_size, grad_output, stride = 1, padding = 0,
                                  dilation = 1, groups = 1) {
  parts <- plan_conv_weight(2, input, weight_size, grad_output, stride, padding, dilation, groups)
  g <- parts[[1]]
  edges <- parts[[2]]
  conv_dw(pad_edges(input, edges, "zeros"), grad_output, g)
}

# Gradient of a convolution with respect to its weight.
conv3d_weight_gradfix <- function(input, weight_size, grad_output, stride = 1, padding = 0,
                                  dilation = 1, groups = 1) {
  parts <- plan_conv_weight(3, input, weight_size, grad_output, stride, padding, dilation, groups)
  g <- parts[[1]]
  edges <- parts[[2]]
  conv_dw(pad_edges(input, edges, "zeros"), grad_output, g)
}
