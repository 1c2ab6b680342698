# Trains a small StyleGAN2-style GAN with R1 and path-length penalties, and draws its samples.
#
#   Rscript examples/gan.R [--images=FOLDER] [--steps=500] [--output=samples-r.png]
#
# It learns the heights around the crater of Maunga Whau, which R ships as `volcano`, and draws
# them as maps. Or it learns the PNG and JPEG images in a folder, with the packages png and jpeg.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
source(file.path(dirname(gsub("~+~", " ", script, fixed = TRUE)), "stylegan2.R"))

widths <- c(32, 24, 16)
size <- 16
latent <- 32
batch <- 32
penalty_every <- 4
title_height <- 30

read_options <- function(defaults) {
  for (word in commandArgs(trailingOnly = TRUE)) {
    name <- sub("^--([a-z]+)=.+", "\\1", word)
    if (!name %in% names(defaults)) {
      stop("cannot read `", word, "`; expected ", toString(paste0("--", names(defaults), "=...")))
    }
    defaults[[name]] <- sub("^[^=]*=", "", word)
  }
  defaults
}

# An array of rows by columns by colours, from 0 to 1, as a small square tensor from -1 to 1.
as_square <- function(pixels) {
  x <- torch_tensor(pixels)$permute(c(3, 1, 2))
  side <- min(dim(x)[2:3])
  for (axis in 2:3) {
    x <- x$narrow(axis, (dim(x)[[axis]] - side) %/% 2 + 1, side)
  }
  nnf_adaptive_avg_pool2d(x, c(size, size)) * 2 - 1
}

# Squares of 400 metres that hold the crater, each with one channel of heights.
load_volcano <- function() {
  heights <- datasets::volcano - min(datasets::volcano)
  map <- array(heights / max(heights), c(dim(heights), 1))
  corners <- expand.grid(row = 0:17, column = 5:21)
  crop <- function(i, j) as_square(map[i + 1:40, j + 1:40, , drop = FALSE])
  torch_stack(Map(crop, corners$row, corners$column))
}

read_image <- function(path) {
  read <- if (grepl("png$", path, ignore.case = TRUE)) png::readPNG else jpeg::readJPEG
  pixels <- tryCatch(read(path), error = function(e) stop("cannot read ", path, ": ", e$message))
  channels <- length(pixels) / prod(dim(pixels)[1:2])
  if (identical(attr(pixels, "color.space"), "CMYK")) {
    stop("cannot read ", path, ": save it as RGB, not CMYK")
  }
  dim(pixels) <- c(dim(pixels)[1:2], channels)
  alpha <- if (channels %% 2 == 0) c(pixels[, , channels]) else 1
  as_square(pixels[, , if (channels < 3) c(1, 1, 1) else 1:3, drop = FALSE] * alpha + 1 - alpha)
}

load_folder <- function(folder) {
  pattern <- "[.](png|jpe?g)$"
  paths <- list.files(folder, pattern, full.names = TRUE, recursive = TRUE, ignore.case = TRUE)
  if (length(paths) == 0) {
    stop("there are no PNG or JPEG images in ", folder)
  }
  torch_stack(lapply(paths, read_image))
}

# Images at three times their size, in colours from 0 to 1. Heights get those of a map.
enlarged <- function(images) {
  if (ncol(images) == 3) {
    return((nnf_interpolate(images, scale_factor = 3)$clamp(-1, 1) + 1) / 2)
  }
  heights <- nnf_interpolate(images, scale_factor = 3, mode = "bicubic", align_corners = FALSE)
  # Squaring spends more of the colours on the summit.
  levels <- (((heights[, 1, , ]$clamp(-1, 1) + 1) / 2)$square() * 31 + 1.5)$to(dtype = torch_long())
  palette <- torch_tensor(t(grDevices::col2rgb(grDevices::terrain.colors(32))) / 255)
  nnf_embedding(levels, palette)$permute(c(1, 4, 2, 3))
}

# Rows of 16 images with white between them, as an array of rows by columns by colours.
as_rows <- function(images) {
  cells <- nnf_pad(enlarged(images$cpu()), rep(3, 4), value = 1)
  rows <- cells$reshape(c(-1, 16, dim(cells)[-1]))$permute(c(1, 4, 2, 5, 3))
  as.array(rows$reshape(c(-1, 16 * dim(cells)[[4]], 3)))
}

# Draw each batch of images under its name.
save_picture <- function(batches, path) {
  panels <- lapply(batches, as_rows)
  heights <- c(rbind(title_height, vapply(panels, nrow, numeric(1))))
  grDevices::png(path, ncol(panels[[1]]), sum(heights))
  on.exit(grDevices::dev.off())
  grid::pushViewport(grid::viewport(layout = grid::grid.layout(length(heights), heights = heights)))
  for (i in seq_along(panels)) {
    above <- grid::viewport(layout.pos.row = 2 * i - 1)
    grid::grid.text(names(panels)[i], 0.005, just = "left", gp = grid::gpar(cex = 1.5), vp = above)
    grid::grid.raster(panels[[i]], interpolate = FALSE, vp = grid::viewport(layout.pos.row = 2 * i))
  }
}

descend <- function(loss, optimiser, rate) {
  optimiser$param_groups[[1]]$lr <- rate
  optimiser$zero_grad()
  loss$backward()
  optimiser$step()
}

train <- function(images, steps) {
  device <- images$device
  painter <- generator(gradfix_ops, widths, latent, ncol(images))$to(device = device)
  average <- generator(gradfix_ops, widths, latent, ncol(images))$to(device = device)
  average$load_state_dict(painter$state_dict())
  means <- average$parameters
  latest <- painter$parameters
  critic <- discriminator(gradfix_ops, widths, ncol(images))$to(device = device)
  adam <- get0("optim_ignite_adam", ifnotfound = optim_adam)
  painter_optimiser <- adam(painter$parameters, betas = c(0, 0.99))
  critic_optimiser <- adam(critic$parameters, betas = c(0, 0.99))
  judge <- function(x) critic(augment(gradfix_ops, x))
  mean_length <- 0
  start <- Sys.time()

  for (step in seq_len(steps)) {
    penalised <- step %% penalty_every == 1
    rate <- 0.02 * min(0.5, 1.05 - step / steps)
    w <- painter$styles(torch_randn(batch, latent, device = device))
    fakes <- painter(w)
    painter_loss <- nnf_softplus(-judge(fakes))$mean()
    if (penalised) {
      lengths <- path_lengths(fakes, w, torch_randn_like(fakes))
      mean_length <- 0.95 * mean_length + 0.05 * lengths$mean()$item()
      painter_loss <- painter_loss + penalty_every * (lengths - mean_length)$square()$mean()
    }
    descend(painter_loss, painter_optimiser, rate)

    reals <- images[sample(nrow(images), batch, replace = TRUE), ..]$requires_grad_(penalised)
    scores <- judge(reals)
    critic_loss <- (nnf_softplus(-scores) + nnf_softplus(judge(fakes$detach())))$mean()
    if (penalised) {
      r1 <- r1_penalty(scores, reals)
      critic_loss <- critic_loss + penalty_every * 0.05 * r1
    }
    descend(critic_loss, critic_optimiser, rate)
    with_no_grad(Map(function(mean, x) mean$lerp_(x, 0.05), means, latest))

    if (step %% 50 == 1 || step == steps) {
      cat(sprintf(
        "step %4d/%d  %4.0f s  generator %.2f  discriminator %.2f  R1 %.3f  path length %.3f\n",
        step, steps, as.numeric(Sys.time() - start, units = "secs"), painter_loss$item(),
        critic_loss$item(), r1$item(), mean_length
      ))
    }
  }
  average
}

settings <- read_options(list(images = NA, steps = "500", output = "samples-r.png"))
if (!grepl("^[0-9]+$", settings$steps)) {
  stop("--steps must be a whole number, not ", settings$steps)
}
if (!dir.exists(dirname(settings$output))) {
  stop("--output must be in an existing folder, not ", dirname(settings$output))
}
set.seed(0)
torch_manual_seed(0)
images <- if (is.na(settings$images)) load_volcano() else load_folder(settings$images)
images <- images$to(device = if (cuda_is_available()) "cuda" else "cpu")
painter <- train(images, as.integer(settings$steps))
samples <- with_no_grad(painter(painter$styles(torch_randn(96, latent, device = images$device))))
reals <- images[sample(nrow(images), 32, replace = TRUE), ..]
save_picture(list(Real = reals, Generated = samples), settings$output)
cat("Wrote ", settings$output, ": two rows of real images, then six of samples.\n", sep = "")
