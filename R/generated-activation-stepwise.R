# Generated from spec/activation/stepwise.py by `python -m opgen`. Do not edit.
#
# The "stepwise" kernel: stock's kernel for each step, all writing to the one new tensor.

# Above this, softplus equals its input even in float64.
softplus_is_linear <- 40.0
