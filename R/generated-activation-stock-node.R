# Generated from spec/activation/stock_node.py by `python -m opgen`. Do not edit.
#
# The "stock_node" row: a leaky ReLU in steps that stock autograd records.

# Below this many values, a node that calls back into R costs more than the passes that it saves.
slow_node_values <- 524288

# The activation. Unlike `clamp`, `hardtanh` has no slope on the limit itself.
stock_lrelu <- function(x, b, a) {
  y <- torch::nnf_leaky_relu(biased(x, b, a$axis), a$alpha)
  y <- if (a$gain == 1) y else y * a$gain
  if (a$clamps) torch::nnf_hardtanh(y, -a$clamp, a$clamp) else y
}
