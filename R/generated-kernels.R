# Generated from spec/ by `python -m opgen`. Do not edit.

# The rows of the kernel tables.
kernel_rows <- c(
  "at_once", "depthwise", "direct", "flat", "in_place", "pieces", "planes", "rows", "shares",
  "stepwise", "stock", "stock_node"
)
