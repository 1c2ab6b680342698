# The training steps that are timed. steps.py has the same ones, and explains them.

make_tensors <- function(work, device) {
  torch_manual_seed(0)
  shapes <- work[names(work) %in% c("input", "weight", "grad_output", "grid")]
  tensors <- lapply(shapes, torch_randn)
  if (!is.null(work$weight)) {
    tensors$weight <- tensors$weight / sqrt(prod(work$weight[-1]))
  }
  if (identical(work$layout, "channels_last")) {
    relay <- function(x) torch_movedim(torch_movedim(x, 2, 4)$contiguous(), 4, 2)
    tensors <- lapply(tensors, relay)
  }
  if (identical(work$points, "random")) {
    tensors$grid$uniform_(-1, 1)
  } else if (identical(work$points, "warp")) {
    axes <- lapply(work$grid[-c(1, length(work$grid))], function(n) torch_linspace(-1, 1, n))
    lattice <- torch_stack(rev(torch_meshgrid(axes, indexing = "ij")), -1)
    tensors$grid <- lattice + 0.02 * tensors$grid
  }
  if (!is.null(work$grid)) {
    tensors$grid <- ((tensors$grid * 4096)$floor() + 0.5) / 4096
  }
  lapply(tensors, function(x) x$to(device = device))
}

op_step <- function(op, work, name, tensors) {
  is_sampler <- work$call == "grid_sample"
  fixed <- c(if (isTRUE(work$frozen)) "weight", if (grepl("fixed", name)) "grid")
  args <- Map(function(x, key) x$detach()$requires_grad_(!key %in% fixed), tensors, names(tensors))
  defaults <- list(mode = "bilinear", padding_mode = "zeros", align_corners = FALSE)
  settings <- utils::modifyList(if (is_sampler) defaults else list(), as.list(work$args))
  run <- function(tensors = args) do.call(op, c(tensors, settings))
  through <- if (is_sampler && is.null(fixed)) "grid" else "input"
  function() {
    if (name == "inference") {
      return(list(with_no_grad(run())))
    }
    y <- run()
    if (name == "meta") {
      slope <- autograd_grad(y, args$weight, y, create_graph = TRUE)[[1]]
      y <- run(list(input = args$input, weight = args$weight - slope / y$numel()))
      return(autograd_grad(y, args$weight, y))
    }
    if (grepl("penalty", name)) {
      y <- input_gradient(y, args[[through]], y)
    }
    y$backward(y$detach())
    found <- Filter(Negate(is_undefined_tensor), lapply(args, function(x) x$grad))
    args <<- lapply(args, function(x) x$detach()$requires_grad_(x$requires_grad))
    found
  }
}

network_step <- function(ops, work, name, device) {
  torch_manual_seed(0)
  size <- 2^(length(work$widths) + 1)
  network <- if (name == "path length") {
    generator(ops, work$widths, work$widths[[1]], 3)
  } else {
    discriminator(ops, work$widths, 3)
  }
  network$to(device = device)
  images <- torch_randn(work$batch, 3, size, size, device = device, requires_grad = name == "R1")
  w <- torch_randn(work$batch, work$widths[[1]], device = device, requires_grad = TRUE)
  parameters <- network$parameters
  function() {
    loss <- switch(name,
      "path length" = path_lengths(network(w), w, images)$square()$mean(),
      "R1" = r1_penalty(network(images), images),
      network(images)$mean()
    )
    network$zero_grad()
    loss$backward()
    Filter(Negate(is_undefined_tensor), lapply(parameters, function(p) p$grad))
  }
}

# Stock's step, or NULL where torch for R has no such op, and ours.
make_steps <- function(work, name, device) {
  if (work$call == "stylegan2") {
    return(lapply(list(stock = plain_ops, ours = gradfix_ops), network_step, work, name, device))
  }
  tensors <- make_tensors(work, device)
  stock <- get0(paste0("nnf_", work$call))
  ours <- getExportedValue("styleganfix", paste0(work$call, "_gradfix"))
  lapply(Filter(is.function, list(stock = stock, ours = ours)), op_step, work, name, tensors)
}
