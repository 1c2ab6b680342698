# Generated from spec/activation/activation.py by `python -m opgen`. Do not edit.
#
# What decides the values of a call of `bias_act`.

# A Activation as the tuple that the kernels take.
activation_to_script <- function(record) {
  remember(list("Activation", record), function() {
    fields <- list(
      torch::jit_scalar(record$act), script_float(record$alpha), script_float(record$gain),
      script_float(record$sign), torch::jit_scalar(record$clamps), script_float(record$clamp),
      script_int(record$axis), torch::jit_scalar(record$is_folded)
    )
    torch::jit_tuple(fields)
  })
}

# Refuse a bias that does not fit an axis of `x`.
activation_check_bias <- function(b, x, axis) {
  check_real(b, "b")
  check_device(b, "b", x, "x")
  check_bias_axis(axis, shape_of(x))
  check_bias_length(shape_of(b), item_at(shape_of(x), axis))
}

# A limit as a half-precision tensor holds it, so that a clamped result equals it.
as_stored <- function(limit, x) {
  if (!is_half(x) || !identity(limit > 0)) {
    return(limit)
  }
  power <- floor(in_domain(log2(limit)))
  if (dtype_of(x) == "bfloat16") {
    return(round(limit / nonzero(in_domain(2.0^(power - 7)))) * in_domain(2.0^(power - 7)))
  }
  step <- in_domain(2.0^(max(power, -14) - 10))
  min(round(limit / nonzero(step)) * step, 65504.0)
}

# Describe an activation whose defaults have been filled in.
make_activation <- function(act, alpha, gain, clamp, axis) {
  is_zero <- identity(gain == 0)
  # Where a compiler cannot tell the sign, it stays in `gain`. The portable kernel allows that.
  sign <- if (identity(gain < 0)) -1.0 else 1.0
  list(
    act = act,
    alpha = alpha,
    gain = if (is_zero) 1.0 else gain * sign,
    sign = if (is_zero) 0.0 else sign,
    clamps = !is.null(clamp),
    clamp = if (is.null(clamp)) 0.0 else clamp,
    axis = axis,
    is_folded = act %in% c("swish", "linear") || (act == "lrelu" && identity(alpha < 0))
  )
}

# Check a call and describe it.
plan_activation <- function(x, b, dim, act, alpha, gain, clamp) {
  if (!is.null(b)) {
    activation_check_bias(b, x, dim)
  }
  if (!is.null(clamp)) {
    check_not_negative(clamp, "clamp")
  }
  usual_gain <- if (act %in% c("relu", "lrelu", "swish")) sqrt(2.0) else 1.0
  make_activation(
    act, if (is.null(alpha)) 0.2 else alpha, if (is.null(gain)) usual_gain else gain,
    if (is.null(clamp)) NULL else as_stored(clamp, x),
    if (is.null(b)) 0 else dim %% nonzero(rank_of(x))
  )
}
