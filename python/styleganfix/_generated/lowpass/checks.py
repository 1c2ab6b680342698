# Generated from spec/lowpass/op.yaml by `python -m opgen`. Do not edit.

"""Low-pass filters by the window method.

The ideal filter for a band is a sinc, and for a disc of frequencies it is a jinc. Either is cut
to a few taps by a Kaiser window, whose shape follows from the width of the transition.
"""

from styleganfix._runtime import refuse


def check_above_zero(value: float, name: str) -> None:
    """Refuse what fails the check `above_zero`."""
    if not value > 0:
        refuse("`", name, "` must be more than 0, not ", value, ".")


def check_in_band(cutoff: float, rate: float) -> None:
    """Refuse what fails the check `in_band`."""
    if not 2 * cutoff <= rate:
        refuse("`cutoff` must be at most half of `rate`, which is ", rate, ", not ", cutoff, ".")
