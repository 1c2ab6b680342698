# Generated from spec/network/mapping.py by `python -m opgen`. Do not edit.
#
# From a latent and a label to a style for each layer.

# Refuse anything but a tensor with one item of this shape for each picture.
check_batch_of <- function(x, name, sizes) {
  check_tensor(x, name)
  tensor <- x
  shape <- shape_of(tensor)
  if (
    length(shape) != length(sizes) + 1 ||
      any(on_zipped(function(a, b) a != b, slice_of(shape, 1), sizes))
  ) {
    refuse(
      "`", name, "` must have a batch axis and then ", listed(sizes), ", but its shape is ",
      listed(shape), "."
    )
  }
}

# Refuse latents or labels that this generator does not take.
check_latents <- function(z, c, z_dim, c_dim) {
  check_batch_of(z, "z", c(z_dim))
  if (c_dim > 0 && !is_tensor(c)) {
    refuse(
      "This generator has ", c_dim, " classes, so `c` must be a tensor with a row of ", c_dim,
      " for each latent, not ", describe(c), "."
    )
  }
  if (!is.null(c)) {
    check_batch_of(c, "c", c(c_dim))
  }
  if (c_dim > 0) {
    latents <- z
    labels <- c
    if (shape_of(latents)[[1]] != shape_of(labels)[[1]]) {
      refuse("`z` has ", shape_of(latents)[[1]], " rows, but `c` has ", shape_of(labels)[[1]], ".")
    }
  }
}

# Refuse styles or a kind of noise that this generator does not take.
check_styles <- function(ws, noise_mode, num_ws, w_dim) {
  check_batch_of(ws, "ws", c(num_ws, w_dim))
  read_choice(noise_mode, "noise_mode", c("random", "const", "none"))
}

# A linear layer whose parameters are stored at unit scale, with its activation.
dense_layer <- function(x, weight, bias, weight_gain, bias_gain, act) {
  y <- tensor_type_as(x, weight)$matmul((weight * weight_gain)$transpose(1, 2))
  b <- if (bias_gain == 1) bias else bias * bias_gain
  if (act == "linear") y + b else bias_act_gradfix(y, b, -1, act)
}

# Each row with a mean square of 1.
unit_rows <- function(x) {
  x * (x$square()$mean(r_axis(1), keepdim = TRUE) + epsilon)$rsqrt()
}

# The latent, beside any embedded label.
mapping_input <- function(z, label) {
  if (is.null(label)) unit_rows(z) else torch::torch_cat(list(unit_rows(z), unit_rows(label)), 2)
}

# A copy of `w` for each layer. The first `cutoff` are drawn towards `mean`.
repeated_styles <- function(w, mean, count, psi, cutoff) {
  share <- read_number(psi, "truncation_psi")
  if (!is.null(cutoff) && !(is_whole(cutoff) && to_int(cutoff) >= 0)) {
    refuse("`truncation_cutoff` must be a whole number of at least 0, not ", describe(cutoff), ".")
  }
  rows <- w$unsqueeze(2)
  if (share == 1) {
    return(rows$`repeat`(c(1, count, 1)))
  }
  if (is.null(mean)) {
    refuse("This generator has no mean style, so `truncation_psi` must be 1, not ", share, ".")
  }
  first <- if (is.null(cutoff)) count else min(to_int(cutoff), count)
  near <- (rows - mean) * share + mean
  torch::torch_cat(list(near$`repeat`(c(1, first, 1)), rows$`repeat`(c(1, count - first, 1))), 2)
}
