# Generated from spec/activation/apply.py by `python -m opgen`. Do not edit.
#
# Which primitive a call of `bias_act` takes.

# The result of a checked call.
apply_activation <- function(x, b, a) {
  if (a$act == "linear" && !a$clamps) {
    # Stock's ops save nothing here, so the result may be edited in place.
    factor <- a$gain * a$sign
    y <- biased(x, b, a$axis)
    if (identity(factor == 1)) {
      return(y)
    }
    return(if (is.null(b)) y * factor else y$mul_(factor))
  }
  y <- if (a$is_folded) activate_folded(x, b, a) else activate(x, b, a)
  if (a$sign == 1) y else y * a$sign
}
