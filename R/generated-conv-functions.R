# Generated from spec/conv/op.yaml by `python -m opgen`. Do not edit.
#
# Convolutions, transposed convolutions, and their gradients.
#
# A convolution is bilinear, so <conv(x, w), gy> is linear in each of x, w and gy.
# Its three partial gradients are `conv_dx`, `conv_dw` and `conv`. The derivative of
# any one of them is made of the other two, so every order runs on first-order kernels.

# Check the arguments of `conv`, and read those that it needs.
read_conv <- function(rank, input, weight, bias, stride, padding, dilation, groups, padding_mode) {
  key <- list(
    "conv.functions.read_conv", rank, facts_of(input), facts_of(weight), facts_of(bias), stride,
    padding, dilation, groups, padding_mode
  )
  remember(key, function() {
    check_tensor(input, "input")
    check_tensor(weight, "weight")
    if (!is.null(bias)) {
      check_tensor(bias, "bias")
    }
    stride <- read_per_axis(stride, "stride", rank, 1)
    padding <- read_padding(padding, rank)
    dilation <- read_per_axis(dilation, "dilation", rank, 1)
    groups <- read_count(groups, "groups")
    padding_mode <- read_choice(
      padding_mode, "padding_mode", c("zeros", "reflect", "replicate", "circular")
    )
    plan <- plan_conv(input, weight, bias, stride, padding, dilation, groups, padding_mode)
    list(padding, plan)
  })
}

# Convolution with gradients of any order.
run_conv <- function(rank, input, weight, bias, stride, padding, dilation, groups, padding_mode) {
  if (is_autocasting(input)) {
    input <- autocast(input)
    weight <- autocast(weight)
    bias <- autocast(bias)
  }
  parts <- read_conv(rank, input, weight, bias, stride, padding, dilation, groups, padding_mode)
  padding <- parts[[1]]
  plan <- parts[[2]]
  if (padding$style != "valid" && is_jit_tracing()) {
    input <- held_to_remainders(input, plan)
  }
  convolve(input, weight, bias, plan)
}

# Convolution with gradients of any order.
conv1d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0, dilation = 1,
                           groups = 1,
                           padding_mode = c("zeros", "reflect", "replicate", "circular")) {
  padding_mode <- match_choice(padding_mode, c("zeros", "reflect", "replicate", "circular"))
  run_conv(1, input, weight, bias, stride, padding, dilation, groups, padding_mode)
}

# Convolution with gradients of any order.
conv2d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0, dilation = 1,
                           groups = 1,
                           padding_mode = c("zeros", "reflect", "replicate", "circular")) {
  padding_mode <- match_choice(padding_mode, c("zeros", "reflect", "replicate", "circular"))
  run_conv(2, input, weight, bias, stride, padding, dilation, groups, padding_mode)
}

# Convolution with gradients of any order.
conv3d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0, dilation = 1,
                           groups = 1,
                           padding_mode = c("zeros", "reflect", "replicate", "circular")) {
  padding_mode <- match_choice(padding_mode, c("zeros", "reflect", "replicate", "circular"))
  run_conv(3, input, weight, bias, stride, padding, dilation, groups, padding_mode)
}

# Check the arguments of `conv_transpose`, and read those that it needs.
read_conv_transpose <- function(rank, input, weight, bias, stride, padding, output_padding, groups,
                                dilation, output_size) {
  key <- list(
    "conv.functions.read_conv_transpose", rank, facts_of(input), facts_of(weight), facts_of(bias),
    stride, padding, output_padding, groups, dilation, output_size
  )
  remember(key, function() {
    check_tensor(input, "input")
    check_tensor(weight, "weight")
    if (!is.null(bias)) {
      check_tensor(bias, "bias")
    }
    stride <- read_per_axis(stride, "stride", rank, 1)
    padding <- read_padding(padding, rank)
    output_padding <- read_per_axis(output_padding, "output_padding", rank, 0)
    groups <- read_count(groups, "groups")
    dilation <- read_per_axis(dilation, "dilation", rank, 1)
    output_size <- if (is.null(output_size)) {
      NULL
    } else {
      read_per_axis(output_size, "output_size", rank, 1)
    }
    plan <- plan_transposed(
      input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
    )
    plan
  })
}

# Transposed convolution with gradients of any order.
run_conv_transpose <- function(rank, input, weight, bias, stride, padding, output_padding, groups,
                               dilation, output_size) {
  if (is_autocasting(input)) {
    input <- autocast(input)
    weight <- autocast(weight)
    bias <- autocast(bias)
  }
  plan <- read_conv_transpose(
    rank, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
  )
  convolve(input, weight, bias, plan)
}

# Transposed convolution with gradients of any order.
conv_transpose1d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0,
                                     output_padding = 0, groups = 1, dilation = 1,
                                     output_size = NULL) {
  run_conv_transpose(
    1, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
  )
}

# Transposed convolution with gradients of any order.
conv_transpose2d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0,
                                     output_padding = 0, groups = 1, dilation = 1,
                                     output_size = NULL) {
  run_conv_transpose(
    2, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
  )
}

# Transposed convolution with gradients of any order.
conv_transpose3d_gradfix <- function(input, weight, bias = NULL, stride = 1, padding = 0,
                                     output_padding = 0, groups = 1, dilation = 1,
                                     output_size = NULL) {
  run_conv_transpose(
    3, input, weight, bias, stride, padding, output_padding, groups, dilation, output_size
  )
}

# Check the arguments of `conv_input`, and read those that it needs.
read_conv_input <- function(rank, input_size, weight, grad_output, stride, padding, dilation,
                            groups) {
  key <- list(
    "conv.functions.read_conv_input", rank, input_size, facts_of(weight), facts_of(grad_output),
    stride, padding, dilation, groups
  )
  remember(key, function() {
    input_size <- read_shape(input_size, "input_size", rank + 2)
    check_tensor(weight, "weight")
    check_tensor(grad_output, "grad_output")
    stride <- read_per_axis(stride, "stride", rank, 1)
    padding <- read_padding(padding, rank)
    dilation <- read_per_axis(dilation, "dilation", rank, 1)
    groups <- read_count(groups, "groups")
    check_filter(shape_of(weight), "weight", rank, groups)
    check_alike(weight, "weight", grad_output, "grad_output")
    plan <- plan_gradient(
      grad_output, input_size, shape_of(weight), stride, padding, dilation, groups
    )
    plan
  })
}

# Gradient of a convolution with respect to its input.
run_conv_input <- function(rank, input_size, weight, grad_output, stride, padding, dilation,
                           groups) {
  plan <- read_conv_input(rank, input_size, weight, grad_output, stride, padding, dilation, groups)
  padded <- conv_dx(grad_output, weight, FALSE, TRUE, plan$g)
  pad_edges(padded, -plan$input_edges, "zeros")
}

# Gradient of a convolution with respect to its input.
conv1d_input_gradfix <- function(input_size, weight, grad_output, stride = 1, padding = 0,
                                 dilation = 1, groups = 1) {
  run_conv_input(1, input_size, weight, grad_output, stride, padding, dilation, groups)
}

# Gradient of a convolution with respect to its input.
conv2d_input_gradfix <- function(input_size, weight, grad_output, stride = 1, padding = 0,
                                 dilation = 1, groups = 1) {
  run_conv_input(2, input_size, weight, grad_output, stride, padding, dilation, groups)
}

# Gradient of a convolution with respect to its input.
conv3d_input_gradfix <- function(input_size, weight, grad_output, stride = 1, padding = 0,
                                 dilation = 1, groups = 1) {
  run_conv_input(3, input_size, weight, grad_output, stride, padding, dilation, groups)
}

# Check the arguments of `conv_weight`, and read those that it needs.
read_conv_weight <- function(rank, input, weight_size, grad_output, stride, padding, dilation,
                             groups) {
  key <- list(
    "conv.functions.read_conv_weight", rank, facts_of(input), weight_size, facts_of(grad_output),
    stride, padding, dilation, groups
  )
  remember(key, function() {
    check_tensor(input, "input")
    weight_size <- read_shape(weight_size, "weight_size", rank + 2)
    check_tensor(grad_output, "grad_output")
    stride <- read_per_axis(stride, "stride", rank, 1)
    padding <- read_padding(padding, rank)
    dilation <- read_per_axis(dilation, "dilation", rank, 1)
    groups <- read_count(groups, "groups")
    check_batched(shape_of(input), rank)
    check_filter(weight_size, "weight_size", rank, groups)
    check_alike(input, "input", grad_output, "grad_output")
    plan <- plan_gradient(
      grad_output, shape_of(input), weight_size, stride, padding, dilation, groups
    )
    plan
  })
}

# Gradient of a convolution with respect to its weight.
run_conv_weight <- function(rank, input, weight_size, grad_output, stride, padding, dilation,
                            groups) {
  plan <- read_conv_weight(rank, input, weight_size, grad_output, stride, padding, dilation, groups)
  conv_dw(pad_edges(input, plan$input_edges, "zeros"), grad_output, FALSE, plan$g)
}

# Gradient of a convolution with respect to its weight.
conv1d_weight_gradfix <- function(input, weight_size, grad_output, stride = 1, padding = 0,
                                  dilation = 1, groups = 1) {
  run_conv_weight(1, input, weight_size, grad_output, stride, padding, dilation, groups)
}

# Gradient of a convolution with respect to its weight.
conv2d_weight_gradfix <- function(input, weight_size, grad_output, stride = 1, padding = 0,
                                  dilation = 1, groups = 1) {
  run_conv_weight(2, input, weight_size, grad_output, stride, padding, dilation, groups)
}

# Gradient of a convolution with respect to its weight.
conv3d_weight_gradfix <- function(input, weight_size, grad_output, stride = 1, padding = 0,
                                  dilation = 1, groups = 1) {
  run_conv_weight(3, input, weight_size, grad_output, stride, padding, dilation, groups)
}
