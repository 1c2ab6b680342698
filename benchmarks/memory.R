# Resident memory of R over many steps.
#
#   Rscript benchmarks/memory.R ours|torch [steps] [gc]   a 12-layer network's penalty steps
#   Rscript benchmarks/memory.R soak [steps]              small steps through every op
#
# With `gc`, garbage is collected after each step. Otherwise torch decides when.

library(torch)
library(styleganfix)

words <- commandArgs(trailingOnly = TRUE)
is_soak <- words[[1]] == "soak"
steps <- if (length(words) > 1) as.integer(words[[2]]) else if (is_soak) 2000 else 200

torch_manual_seed(0)
if (is_soak) {
  model <- nn_sequential(nn_conv2d(8, 8, 3, stride = 2), nn_tanh(), nn_conv_transpose2d(8, 8, 3))
} else {
  layers <- lapply(1:12, function(i) list(nn_conv2d(8, 8, 3, padding = 1), nn_tanh()))
  model <- do.call(nn_sequential, unlist(layers))
}
if (words[[1]] != "torch") {
  model <- convert_gradfix(model)
}
x <- torch_randn(if (is_soak) c(2, 8, 16, 16) else c(8, 8, 64, 64), requires_grad = TRUE)
grid <- torch_rand(2, 16, 16, 2, requires_grad = TRUE)

step <- function() {
  y <- model(if (is_soak) grid_sample_gradfix(x, grid) else x)
  slope <- autograd_grad(y$sum(), x, create_graph = TRUE)[[1]]
  model$zero_grad()
  slope$square()$sum()$backward()
}

megabytes <- numeric(steps)
for (i in seq_len(steps)) {
  step()
  megabytes[[i]] <- ps::ps_memory_info()[["rss"]] / 2^20
  if ("gc" %in% words) gc()
}
peaks <- tapply(megabytes, cut(seq_len(steps), 4), max)
cat("Peak resident MiB in each quarter of", steps, "steps:", round(peaks), "\n")
