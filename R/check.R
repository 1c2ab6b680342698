# Checks our gradients on this machine and times them beside stock.

# For each op: its name, its settings, and the shapes of its two tensors.
self_checks <- list(
  "3x3 convolution" = list("conv2d", list(padding = 1), c(4, 256, 32, 32), c(256, 256, 3, 3)),
  "transposed convolution" = list(
    "conv_transpose2d", list(stride = 2), c(4, 64, 32, 32), c(64, 32, 3, 3)
  ),
  "1x1 convolution" = list("conv2d", list(), c(4, 32, 128, 128), c(3, 32, 1, 1)),
  "blur" = list("conv2d", list(padding = 1, groups = 64), c(4, 64, 72, 72), c(64, 1, 4, 4)),
  "sampler" = list(
    "grid_sample", list(mode = "bilinear", padding_mode = "zeros", align_corners = FALSE),
    c(3, 32, 128, 128), c(3, 1, 30000, 2)
  )
)

# What each penalty step's speed-up should be on a CPU.
expected_speed <- function(label) {
  if (label == "blur") "1.5x or more" else "about 1x: stock already runs it near the CPU's peak"
}

styleganfix_check <- function() {
  if (!torch::torch_is_installed()) {
    rlang::abort(
      "torch's backend is not installed. Run `torch::install_torch()`.",
      class = "styleganfix_error"
    )
  }
  device <- if (torch::cuda_is_available()) "cuda" else "cpu"
  message(
    "styleganfix ", utils::packageVersion("styleganfix"), ", torch ",
    utils::packageVersion("torch"), ", R ", getRversion(), "\ndevice: ", device
  )
  random_state <- torch::torch_get_rng_state()
  on.exit(torch::torch_set_rng_state(random_state))
  torch::local_enable_grad()
  withr::local_options(styleganfix.enabled = TRUE)
  results <- do.call(rbind, Map(run_self_check, names(self_checks), self_checks, device))
  if (!all(results$ok)) {
    wrong <- toString(results$op[!results$ok])
    rlang::abort(paste0("Wrong gradients: ", wrong, "."), class = "styleganfix_error")
  }
  invisible(results)
}

run_self_check <- function(label, about, device) {
  with_settings <- function(op) function(args) do.call(op, c(args, about[[2]]))
  ours <- with_settings(get(paste0(about[[1]], "_gradfix")))
  stock <- with_settings(getExportedValue("torch", paste0("nnf_", about[[1]])))
  # Odd multiples of 1/1024 keep a grid's points off the pixel edges, where slopes jump.
  args <- lapply(about[3:4], function(shape) {
    odd <- (torch::torch_rand(shape, device = device) * 1024)$floor() * 2 - 1023
    (odd / 1024)$requires_grad_()
  })
  steps <- lapply(args, torch::torch_randn_like)
  error <- gradient_mismatch(ours, stock, args, steps)
  # A GPU rounds the inputs of a float32 convolution to 10 bits by default.
  ok <- isTRUE(error < if (device == "cpu") 1e-4 else 1e-2)
  seconds <- function(op) system.time(curvature(op, args, steps)[[1]]$sum()$item())[["elapsed"]]
  ratio <- NA
  speed <- "stock has no second derivative"
  if (about[[1]] != "grid_sample") {
    ratio <- stats::median(replicate(3, seconds(stock) / seconds(ours)))
    speed <- sprintf("%.1fx stock's speed", ratio)
    if (device == "cpu") speed <- paste0(speed, " (expect ", expected_speed(label), ")")
  }
  message(sprintf("%-24s%s (error %.0e), %s", label, if (ok) "ok" else "MISMATCH", error, speed))
  data.frame(op = label, ok = ok, error = error, speed_up = ratio)
}

slopes <- function(op, args, create_graph = FALSE) {
  autograd_grad_gradfix(op(args)$square()$sum(), args, create_graph = create_graph)
}

curvature <- function(op, args, steps) {
  autograd_grad_gradfix(slopes(op, args, create_graph = TRUE), args, steps)
}

# Our error at orders 1 and 2, against stock's float64 gradients and their differences.
gradient_mismatch <- function(ours, stock, args, steps) {
  wide <- function(x) x$to(dtype = torch::torch_float64())
  moved <- function(h) slopes(stock, Map(function(x, step) wide(x) + h * wide(step), args, steps))
  ahead <- moved(1e-6)
  behind <- moved(-1e-6)
  expected <- c(
    Map(function(a, b) (a + b) / 2, ahead, behind),
    Map(function(a, b) (a - b) / 2e-6, ahead, behind)
  )
  found <- c(slopes(ours, args), curvature(ours, args, steps))
  size <- function(x) sqrt(x$square()$sum()$item())
  max(mapply(function(a, b) size(a - b) / size(b), found, expected))
}
