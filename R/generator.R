# The modules of a generator. They hold tensors and call the spec's layers, as Python's
# _generator/layers.py does. A tensor or a part that a layer lacks reads as NULL.

# One node of a description, with its own tensors and its parts.
generator_layer <- torch::nn_module(
  "generator_layer",
  initialize = function(about, tensors, path = "") {
    self$settings <- about$settings
    for (name in about$parameters) {
      self[[name]] <- torch::nn_parameter(stored_tensor(tensors, paste0(path, name)))
    }
    for (name in about$buffers) {
      self[[name]] <- torch::nn_buffer(stored_tensor(tensors, paste0(path, name)))
    }
    for (each in about$layers) {
      self[[each$name]] <- layer_kinds[[each$kind]](each, tensors, paste0(path, each$name, "."))
    }
  }
)

stored_tensor <- function(tensors, name) {
  if (is.null(tensors[[name]])) stop("it has no tensor `", name, "`", call. = FALSE)
  tensors[[name]]
}

# A kind of layer whose `forward` is the function of this name. A saved module then runs the code
# of whichever version loads it.
layer_kind <- function(kind, name) {
  forward <- get(name)
  names <- names(formals(forward))
  formals(forward) <- formals(forward)[-1]
  body(forward) <- as.call(lapply(c(name, names), as.name))
  torch::nn_module(kind, inherit = generator_layer, forward = forward, parent_env = topenv())
}

# A layer that was trained in float16 runs in it on a GPU.
in_precision <- function(x, is_half, like) {
  if (is_half && x$is_cuda) x$to(dtype = torch::torch_float16()) else x$type_as(like)
}

forward_dense <- function(self, x) {
  s <- self$settings
  dense_layer(x, self$weight, self$bias, s$weight_gain, s$bias_gain, s$act)
}

forward_mapping <- function(self, z, c = NULL, truncation_psi = 1, truncation_cutoff = NULL) {
  s <- self$settings
  check_latents(z, c, s$z_dim, s$c_dim)
  layers <- self$children
  label <- if (!is.null(layers$embed)) layers$embed(c)
  x <- mapping_input(z$type_as(layers$fc0$weight), label)
  for (layer in layers[names(layers) != "embed"]) x <- layer(x)
  repeated_styles(x, self$w_avg, s$num_ws, truncation_psi, truncation_cutoff)
}

forward_styled <- function(self, x, w, noise_mode) {
  s <- self$settings
  styled_layer(
    x, self$affine(w), self$weight, self$bias, self$resample_filter, self$noise_const,
    self$noise_strength, noise_mode, s$up, s$padding, s$demodulate, s$act, s$gain, s$clamp
  )
}

forward_skip <- function(self, x) {
  skip_layer(x, self$weight, self$resample_filter, self$settings$gain)
}

forward_block <- function(self, x, image, ws, noise_mode, force_fp32) {
  is_first <- is.null(x)
  if (is_first) x <- first_image(self$const, ws[[1]])
  x <- in_precision(x, self$settings$half && !force_fp32, self$resample_filter)
  y <- if (is_first) x else self$conv0(x, ws[[1]], noise_mode)
  ws <- if (is_first) ws else ws[-1]
  y <- self$conv1(y, ws[[1]], noise_mode)
  if (!is.null(self$skip)) y <- y + self$skip(x)
  if (!is.null(self$torgb)) {
    image <- added_colours(image, self$torgb(y, ws[[2]], noise_mode), self$resample_filter)
  }
  list(x = y, image = image)
}

forward_stylegan2 <- function(self, ws, noise_mode = "random", force_fp32 = FALSE) {
  check_styles(ws, noise_mode, self$settings$num_ws, self$settings$w_dim)
  styles <- ws$unbind(2)
  so_far <- list()
  for (block in self$children) {
    # A block's colours share a style with the first layer of the next.
    used <- if (is.null(so_far$x)) 1 else 2
    so_far <- block(so_far$x, so_far$image, styles, noise_mode, force_fp32)
    styles <- styles[-seq_len(used)]
  }
  so_far$image$contiguous()
}

forward_fourier <- function(self, w) {
  s <- self$settings
  fourier_features(
    self$affine(w), self$weight, self$transform, self$freqs, self$phases, unlist(s$size), s$rate,
    s$bandwidth
  )
}

forward_filtered <- function(self, x, w, force_fp32) {
  s <- self$settings
  filtered_layer(
    in_precision(x, s$half && !force_fp32, self$weight), self$affine(w), self$weight, self$bias,
    self$magnitude_ema, self$up_filter, self$down_filter, s$demodulate, s$up, s$down,
    unlist(s$padding), s$gain, s$slope, s$clamp
  )
}

forward_stylegan3 <- function(self, ws, noise_mode = "random", force_fp32 = FALSE) {
  check_styles(ws, noise_mode, self$settings$num_ws, self$settings$w_dim)
  styles <- ws$unbind(2)
  layers <- self$children
  x <- layers$input(styles[[1]])
  for (i in seq_along(styles)[-1]) x <- layers[[i]](x, styles[[i]], force_fp32)
  x$type_as(layers$input$weight) * self$settings$gain
}

layer_kinds <- sapply(
  c("dense", "mapping", "styled", "skip", "block", "stylegan2", "fourier", "filtered", "stylegan3"),
  function(kind) layer_kind(kind, paste0("forward_", kind))
)

generator_module <- torch::nn_module(
  "generator_gradfix",
  inherit = generator_layer,
  initialize = function(description, tensors) {
    about <- jsonlite::parse_json(description)
    super$initialize(about, tensors)
    self$description <- description
    for (name in c("z_dim", "c_dim", "w_dim", "num_ws", "img_resolution", "img_channels")) {
      self[[name]] <- about$settings[[name]]
    }
  },
  forward = function(z, c = NULL, truncation_psi = 1, truncation_cutoff = NULL,
                     noise_mode = "random", force_fp32 = FALSE) {
    self$synthesis(self$mapping(z, c, truncation_psi, truncation_cutoff), noise_mode, force_fp32)
  },
  latents = function(seeds) {
    seeded_latents(seeds, self$z_dim, self$mapping$fc0$weight)
  },
  pictures = function(ws, noise_mode = "const", progress = interactive()) {
    draw_pictures(self, ws, noise_mode, progress)
  },
  save = function(path) {
    write_generator(path, self$description, self$state_dict())
  }
)
