# Generated from spec/filtered/op.yaml by `python -m opgen`. Do not edit.

"""A leaky ReLU between an upsampling and a downsampling.

The activation is piecewise linear, so one code for each upsampled pixel holds its slope: 1
above zero, -1 at or below it, and 0 where it is clamped. Given the codes, the derivative is
linear: resample, multiply by the slopes, resample. That is `leak_gate`, and its adjoint is
itself with the two resamplings turned round. The image is saved only for a filter's gradient.
"""

from styleganfix._runtime import refuse, surely


def check_positive_gain(gain: float) -> None:
    """Refuse what fails the check `positive_gain`."""
    if surely(gain <= 0):
        refuse("`gain` must be more than 0, not ", gain, ".")
