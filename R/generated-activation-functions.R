# Generated from spec/activation/op.yaml by `python -m opgen`. Do not edit.
#
# A bias, an activation, a gain and a clamp, in one step.
#
# The derivative multiplies by a slope, which is `gate`. That is linear in what it multiplies,
# so it is its own adjoint. Most slopes can be read from the result, and then nothing else is
# saved. A piecewise linear activation has a constant slope, so every order is one more `gate`.
# For a smooth one the slope's own change is a short formula in stock's ops.

# Check the arguments of `bias_act`, and read those that it needs.
read_bias_act <- function(x, b, dim, act, alpha, gain, clamp) {
  key <- list(
    "activation.functions.read_bias_act", facts_of(x), facts_of(b), dim, act, alpha, gain, clamp
  )
  remember(key, function() {
    check_tensor(x, "x")
    if (!is.null(b)) {
      check_tensor(b, "b")
    }
    dim <- read_axis(dim, "dim")
    act <- read_choice(
      act, "act",
      c("linear", "relu", "lrelu", "tanh", "sigmoid", "elu", "selu", "softplus", "swish")
    )
    alpha <- if (is.null(alpha)) NULL else read_number(alpha, "alpha")
    gain <- if (is.null(gain)) NULL else read_number(gain, "gain")
    clamp <- if (is.null(clamp)) NULL else read_number(clamp, "clamp")
    check_real(x, "x")
    plan <- plan_activation(x, b, dim, act, alpha, gain, clamp)
    plan
  })
}

# Add a bias, then apply an activation, a gain and a clamp.
run_bias_act <- function(x, b, dim, act, alpha, gain, clamp) {
  plan <- read_bias_act(x, b, dim, act, alpha, gain, clamp)
  apply_activation(x, if (is.null(b)) NULL else tensor_type_as(b, x), plan)
}

# Add a bias, then apply an activation, a gain and a clamp.
bias_act_gradfix <- function(x, b = NULL, dim = 2,
                             act = c("linear", "relu", "lrelu", "tanh", "sigmoid", "elu", "selu",
                                     "softplus", "swish"), alpha = NULL, gain = NULL,
                             clamp = NULL) {
  act <- match_choice(
    act, c("linear", "relu", "lrelu", "tanh", "sigmoid", "elu", "selu", "softplus", "swish")
  )
  run_bias_act(x, b, dim, act, alpha, gain, clamp)
}
