# Generated from spec/layout.yaml by `python -m opgen`. Do not edit.
#
# What the CPU routes share. Tests of layout, changes of layout, and windows.

# The float32 values in the widest vector register.
lanes <- 16
