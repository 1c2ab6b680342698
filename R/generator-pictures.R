# From seeds to latents, and from styles to pictures that R can plot.

# The latents that NumPy's `RandomState(seed).randn()` gives, as NVIDIA's scripts draw them.
seeded_latents <- function(seeds, size, like) {
  is_seed <- is.numeric(seeds) && isTRUE(all(seeds == round(seeds) & seeds >= 0 & seeds < 2^32))
  if (!is_seed) {
    refuse("`seeds` must be whole numbers from 0 to 4294967295, not ", describe(seeds), ".")
  }
  z <- torch::torch_tensor(as.numeric(vapply(seeds, normals, numeric(size), size)), like$dtype)
  z$reshape(c(length(seeds), size))$to(device = like$device)
}

# R and NumPy share the Mersenne Twister. They differ in how a seed fills its state, and in how
# they turn its words into normal numbers, which NumPy does by Marsaglia's polar method.
normals <- function(seed, count) {
  withr::local_seed(0, .rng_kind = "Mersenne-Twister")
  # After the kind of generator come the position in the state, and the state.
  kind <- get(".Random.seed", globalenv())[[1]]
  state <- c(kind, 624L, twister_state(seed))
  assign(".Random.seed", state, envir = globalenv()) # nolint: object_name_linter.
  found <- numeric()
  while (length(found) < count) {
    words <- matrix(floor(stats::runif(4 * count) * 2^32), 2)
    points <- matrix((words[1, ] %/% 2^5 * 2^26 + words[2, ] %/% 2^6) / 2^52 - 1, 2)
    squares <- colSums(points^2)
    inside <- squares > 0 & squares < 1
    lengths <- sqrt(-2 * log(squares[inside]) / squares[inside])
    found <- c(found, points[2:1, inside] * rep(lengths, each = 2))
  }
  found[seq_len(count)]
}

# The words are multiplied by halves, since a double cannot hold their product.
twister_state <- function(seed) {
  words <- c(seed, numeric(623))
  for (i in 1:623) {
    high <- words[[i]] %/% 2^16
    low <- bitwXor(words[[i]] %% 2^16, high %/% 2^14)
    words[[i + 1]] <- ((1812433253 * high) %% 2^16 * 2^16 + 1812433253 * low + i) %% 2^32
  }
  # R's missing integer has the bits of the word 2^31.
  as.integer(ifelse(words == 2^31, NA, words - (words > 2^31) * 2^32))
}

# A batch has about this many pixels, which bounds its memory.
batch_pixels <- 512 * 512

draw_pictures <- function(g, ws, noise_mode, progress) {
  check_styles(ws, noise_mode, g$num_ws, g$w_dim)
  if (!g$img_channels %in% c(1, 3, 4)) {
    refuse("A picture has 1, 3 or 4 channels, but this generator makes ", g$img_channels, ".")
  }
  pictures <- list()
  shows <- isTRUE(progress) && nrow(ws) > 0
  if (shows) {
    bar <- utils::txtProgressBar(0, nrow(ws), style = 3, file = stderr())
    withr::defer(close(bar))
  }
  size <- min(max(batch_pixels %/% g$img_resolution^2, 1), 8)
  for (batch in if (nrow(ws) > 0) ws$detach()$split(size)) {
    images <- torch::with_no_grad(g$synthesis(batch, noise_mode))
    levels <- picture_levels(to_float32(images))$cpu()$unbind(1)
    pictures <- c(pictures, lapply(levels, function(x) {
      grDevices::as.raster(as.array(x$squeeze(3)), max = 255)
    }))
    if (shows) utils::setTxtProgressBar(bar, length(pictures))
  }
  pictures
}
