# Times StyleGAN's ops beside their plain composition, as stylegan_ops.py does, and prints a table.
#
#   Rscript benchmarks/stylegan_ops.R [text that a call's name must hold] [seconds for each row]
#
# It needs the package yaml.

library(torch)
source("benchmarks/plain.R")

words <- commandArgs(trailingOnly = TRUE)
only <- if (length(words) > 0) words[[1]] else ""
budget <- if (length(words) > 1) as.numeric(words[[2]]) else 1

make_tensors <- function(work) {
  torch_manual_seed(0)
  Map(function(shape, name) {
    if (name %in% c("x", "b")) {
      return(torch_randn(shape, requires_grad = TRUE))
    }
    taps <- torch_rand(shape)
    taps / taps$sum()
  }, work$tensors, names(work$tensors))
}

make_step <- function(op, work, name, tensors) {
  leaves <- unname(Filter(function(x) x$requires_grad, tensors))
  run <- function() do.call(op, c(tensors, work$args))
  function() {
    if (name == "inference") {
      return(with_no_grad(run()))
    }
    y <- run()
    if (name == "penalty") {
      y <- styleganfix::autograd_grad_gradfix(y, tensors$x, y, create_graph = TRUE)[[1]]
    }
    styleganfix::autograd_grad_gradfix(y, leaves, y$detach())[[1]]
  }
}

seconds <- function(step) {
  gc()
  start <- Sys.time()
  step()
  as.numeric(Sys.time() - start, units = "secs")
}

median_seconds <- function(work, name) {
  ours <- getExportedValue("styleganfix", paste0(work$call, "_gradfix"))
  steps <- lapply(list(plain_ops[[work$call]], ours), make_step, work, name, make_tensors(work))
  expected <- steps[[1]]()
  stopifnot(((steps[[2]]() - expected)$norm() / expected$norm())$item() < 1e-2)
  times <- NULL
  while (NROW(times) < 3 || sum(times) < budget) {
    order <- if (NROW(times) %% 2 == 0) 1:2 else 2:1
    times <- rbind(times, vapply(steps[order], seconds, numeric(1))[order])
  }
  apply(times, 2, stats::median)
}

cat("| call | step | plain, ms | ours, ms | speed-up |\n|---|---|---|---|---|\n")
works <- yaml::read_yaml("benchmarks/stylegan_ops.yaml")
for (title in grep(only, names(works), fixed = TRUE, value = TRUE)) {
  for (name in c("inference", "first order", "penalty")) {
    ms <- 1000 * median_seconds(works[[title]], name)
    cat(sprintf("| %s | %s | %.1f | %.1f | %.1fx |\n", title, name, ms[1], ms[2], ms[1] / ms[2]))
  }
}
