# Generated from spec/ by `python -m opgen`. Do not edit.

# The names in the kernel tables.
kernel_names <- c(
  "at_once", "depthwise", "direct", "flat", "in_place", "pieces", "planes", "rows", "shares",
  "slabs", "stepwise", "stock", "stock_node"
)
