# Checks every op's gradients on this machine, and times a few beside torch's own.

# Layers that torch has too: the function, its settings, and the shapes of its two tensors.
timed_layers <- list(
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
  if (label == "blur") "1.5x or more" else "about 1x: torch already runs it near the CPU's peak"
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
  results <- do.call(rbind, c(
    lapply(names(sample_calls), check_one_function, device),
    lapply(names(timed_layers), check_one_layer, device)
  ))
  if (!all(results$ok)) {
    wrong <- toString(results$op[!results$ok])
    rlang::abort(paste0("Wrong gradients: ", wrong, "."), class = "styleganfix_error")
  }
  invisible(results)
}

verdict_on <- function(label, error, device, ratio = NA, speed = "") {
  # A GPU rounds the inputs of a float32 convolution to 10 bits by default.
  ok <- isTRUE(error < if (device == "cpu") 1e-4 else 1e-2)
  message(sprintf("%-24s%s (error %.0e)%s", label, if (ok) "ok" else "MISMATCH", error, speed))
  data.frame(op = label, ok = ok, error = error, speed_up = ratio, row.names = label)
}

# A function's largest error on any of its kernels, against its portable one in float64.
check_one_function <- function(name, device) {
  about <- sample_calls[[name]]
  op <- function(args) {
    do.call(paste0(name, "_gradfix"), c(stats::setNames(args, names(about$shapes)), about$settings))
  }
  on_kernel <- function(kernel, code) withr::with_envvar(c(STYLEGANFIX_KERNELS = kernel), code)
  at <- draw_point(about$shapes, device)
  expected <- on_kernel("portable", estimated_orders(op, at))
  kernels <- Sys.getenv("STYLEGANFIX_KERNELS")
  if (kernels %in% c("", "auto")) kernels <- c("auto", "portable", about$kernels)
  error_on <- function(kernel) orders_mismatch(on_kernel(kernel, three_orders(op, at)), expected)
  verdict_on(name, max(vapply(kernels, error_on, numeric(1))), device)
}

check_one_layer <- function(label, device) {
  about <- timed_layers[[label]]
  with_settings <- function(op) function(args) do.call(op, c(args, about[[2]]))
  ours <- with_settings(get(paste0(about[[1]], "_gradfix")))
  stock <- with_settings(getExportedValue("torch", paste0("nnf_", about[[1]])))
  at <- draw_point(about[3:4], device)
  error <- orders_mismatch(three_orders(ours, at), estimated_orders(stock, at))
  if (about[[1]] == "grid_sample") {
    return(verdict_on(label, error, device, speed = ", torch's own has no second derivative"))
  }
  seconds <- function(op) system.time(curvature(op, at)[[1]]$sum()$item())[["elapsed"]]
  ratio <- stats::median(replicate(3, seconds(stock) / seconds(ours)))
  hint <- if (device == "cpu") paste0(" (expect ", expected_speed(label), ")") else ""
  verdict_on(label, error, device, ratio, sprintf(", %.1fx torch's speed%s", ratio, hint))
}

# Some tensors, and a direction for each.
draw_point <- function(shapes, device) {
  torch::torch_manual_seed(0)
  noise <- function(shape) tensor_zeros(as.numeric(shape))$uniform_()
  # A grid's points stay off the pixel edges of a layer's image, and a sum of two tensors off zero,
  # where slopes jump.
  args <- lapply(unname(shapes), function(shape) {
    x <- ((noise(shape) * 768)$floor() * 2 - 511.4 + noise(shape) * 0.8) / 1024
    x$to(device = device)$requires_grad_()
  })
  steps <- lapply(args, function(x) (noise(shape_of(x)) - 0.5)$to(device = device))
  list(args = args, steps = steps)
}

slopes <- function(op, args, create_graph = FALSE) {
  autograd_grad_gradfix(op(args)$square()$sum(), args, create_graph = create_graph)
}

curvature <- function(op, at) {
  autograd_grad_gradfix(slopes(op, at$args, create_graph = TRUE), at$args, at$steps)
}

# The value, the gradients, and their derivatives along the direction.
three_orders <- function(op, at) {
  c(list(op(at$args)), if (length(at$args) > 0) c(slopes(op, at$args), curvature(op, at)))
}

# The same in float64 by differences, and the gradients' own error against the values.
estimated_orders <- function(op, at) {
  if (length(at$args) == 0) {
    return(list(orders = list(op(list())), doubt = 0))
  }
  steps <- lapply(at$steps, tensor_double)
  moved <- function(h) Map(function(x, step) tensor_double(x) + step * h, at$args, steps)
  ahead <- moved(1e-7)
  behind <- moved(-1e-7)
  first <- slopes(op, moved(0))
  second <- Map(function(a, b) (a - b) / 2e-7, slopes(op, ahead), slopes(op, behind))
  terms <- torch::torch_cat(Map(function(slope, step) (slope * step)$reshape(-1), first, steps))
  rise <- (op(ahead)$square() - op(behind)$square())$sum() / 2e-7
  list(
    orders = c(list(op(moved(0))), first, second),
    doubt = size_of(terms$sum() - rise) / size_of(terms)
  )
}

size_of <- function(x) {
  sqrt(x$square()$sum()$item())
}

orders_mismatch <- function(found, expected) {
  errors <- mapply(function(a, b) size_of(a - b) / size_of(b), found, expected$orders)
  max(errors, expected$doubt)
}
