# Generated from spec/lowpass/op.yaml by `python -m opgen`. Do not edit.
#
# Low-pass filters by the window method.
#
# The ideal filter for a band is a sinc, and for a disc of frequencies it is a jinc. Either is cut
# to a few taps by a Kaiser window, whose shape follows from the width of the transition.

# Refuse what fails the check `above_zero`.
check_above_zero <- function(value, name) {
  if (!(value > 0)) {
    refuse("`", name, "` must be more than 0, not ", value, ".")
  }
}

# Refuse what fails the check `in_band`.
check_in_band <- function(cutoff, rate) {
  if (!(2 * cutoff <= rate)) {
    refuse("`cutoff` must be at most half of `rate`, which is ", rate, ", not ", cutoff, ".")
  }
}
