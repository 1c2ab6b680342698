stored <- function(name) test_path("generators", paste0(name, ".safetensors"))
discs <- system.file("extdata", "discs.safetensors", package = "styleganfix")

for (name in c("stylegan2", "stylegan3")) {
  test_that(paste("a", name, "file of version 1 gives its pictures, learns, and is saved"), {
    skip_without_backend()
    g <- load_generator_gradfix(stored(paste0(name, "-v1")), device = "cpu")
    labels <- if (g$c_dim > 0) torch::torch_eye(2, g$c_dim)
    draw <- function(g) g(g$latents(0:1), labels, 0.7, 2, noise_mode = "const")
    expected <- safetensors::safe_load_file(stored("pictures"), framework = "torch")[[name]]
    expect_lt((draw(g) - expected)$abs()$max()$item(), 2e-5)

    ws <- g$mapping(g$latents(0:1), labels)
    penalty(g$synthesis(ws), ws)$backward()
    expect_true(all(vapply(g$parameters, function(x) x$grad$abs()$sum()$item() > 0, logical(1))))
    torch::optim_adam(g$parameters, lr = 0.01)$step()
    expect_gt((draw(g) - expected)$abs()$max()$item(), 1e-3)

    path <- withr::local_tempfile()
    g$save(path)
    expect_close(draw(load_generator_gradfix(path)), draw(g))
    torch::torch_save(g, path)
    expect_close(draw(torch::torch_load(path)), draw(g))
  })
}

test_that("a seed gives NumPy's latent, and leaves R's own random numbers alone", {
  skip_without_backend()
  g <- load_generator_gradfix(discs)
  withr::local_seed(1, .rng_kind = "L'Ecuyer-CMRG")
  before <- .Random.seed
  z <- as.matrix(g$latents(c(0, 42, 2^31, 2^32 - 1)))
  expect_identical(.Random.seed, before)
  expect_equal(z[1, 1:3], c(1.76405235, 0.40015721, 0.97873798), tolerance = 1e-6)
  expect_equal(z[, 6], c(-0.97727788, -0.23413696, -0.97339240, 0.86762189), tolerance = 1e-6)
})

test_that("pictures are rasters, with progress on request", {
  skip_without_backend()
  g <- load_generator_gradfix(discs)
  ws <- g$mapping(g$latents(1:9))
  said <- capture.output(pictures <- g$pictures(ws, progress = TRUE), type = "message")
  expect_match(paste(said, collapse = ""), "89%.*100%")
  expect_length(pictures, 9)
  levels <- as.array(g$synthesis(ws, "const")[9, , 10, 20] * 127.5 + 128)
  expect_lt(max(abs(grDevices::col2rgb(pictures[[9]][10, 20]) + 0.5 - levels)), 0.51)
  expect_identical(g$pictures(g$mapping(g$latents(integer()))), list())
})

test_that("bad arguments are named", {
  skip_without_backend()
  g <- load_generator_gradfix(stored("stylegan2-v1"))
  z <- g$latents(1:2)
  refused <- function(call, message) expect_error(call, message, class = "styleganfix_error")
  refused(g(z), "has 3 classes, so `c` must be a tensor")
  refused(g(z, torch::torch_eye(3)), "`z` has 2 rows, but `c` has 3")
  refused(g(z, torch::torch_eye(2, 3), noise_mode = "fixed"), "`noise_mode` must be one of")
  refused(g$synthesis(z), "`ws` must have a batch axis and then \\(6, 8\\)")
  refused(g$latents(c(1, NA)), "`seeds` must be whole numbers")
  refused(g$save(file.path(tempfile(), "g")), "must name a file in a folder that exists")
})

test_that("a file that cannot be used is told apart", {
  skip_without_backend()
  path <- withr::local_tempfile()
  refused <- function(bytes, message) {
    writeBin(bytes, path)
    expect_error(load_generator_gradfix(path), message, class = "styleganfix_error")
  }
  expect_error(load_generator_gradfix(path), "There is no file", class = "styleganfix_error")
  whole <- readBin(discs, "raw", file.size(discs))
  refused(as.raw(c(0x80, 4)), "python -m styleganfix convert")
  refused(whole[1:100], "is cut short or damaged")
  refused(whole[-length(whole)], "is cut short or damaged: it has \\d+ bytes, not \\d+")
  with_metadata <- function(...) {
    safetensors::safe_serialize(list(x = torch::torch_ones(1)), metadata = list(...))
  }
  refused(with_metadata(format = "pt"), "did not write it")
  refused(with_metadata(styleganfix.version = "2"), "version 2, and this release reads version 1")
  refused(with_metadata(styleganfix.version = "1", styleganfix.generator = "{}"), "is damaged")
})
