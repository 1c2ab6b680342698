# Reads and writes a generator's safetensors file. Python's _generator/files.py is its twin.

# Every release must read each earlier version. docs/generators.md describes them.
generator_version <- "1"

load_generator_gradfix <- function(path, device = NULL) {
  check_path(path)
  if (!utils::file_test("-f", path)) refuse("There is no file \"", path, "\".")
  stored <- read_generator(path)
  g <- tryCatch(tried(generator_module(stored$description, stored$tensors)), error = identity)
  if (inherits(g, "error")) {
    refuse(
      "\"", path, "\" is damaged: its parts do not fit together (", conditionMessage(g), ")."
    )
  }
  g$eval()
  if (!is.null(device)) g$to(device = device)
  g
}

check_path <- function(path) {
  if (!is_text(path)) refuse("`path` must be the name of a file, not ", describe(path), ".")
}

read_generator <- function(path) {
  unreadable <- function(...) refuse("\"", path, "\" ", ...)
  start <- readBin(path, "raw", 10)
  if (!identical(start[9:10], charToRaw("{\""))) {
    unreadable(
      "is not a safetensors file. Convert a .pkl first, in a shell: ",
      "python -m styleganfix convert network.pkl network.safetensors"
    )
  }
  opened <- withr::local_connection(file(path, "rb"))
  stored <- tryCatch(safetensors::safetensors$new(opened, framework = "torch"), error = identity)
  if (inherits(stored, "error")) unreadable("is cut short or damaged: its header cannot be read.")
  names <- stats::setNames(nm = stored$keys())
  # The reader would take a tensor from fewer bytes than it has.
  ends <- vapply(stored$metadata[names], function(each) max(each$data_offsets), numeric(1))
  size <- 8 + sum(as.numeric(start[1:8]) * 256^(0:7)) + max(ends, 0)
  if (file.size(path) != size) {
    unreadable("is cut short or damaged: it has ", file.size(path), " bytes, not ", size, ".")
  }
  metadata <- stored$metadata[["__metadata__"]]
  version <- metadata[["styleganfix.version"]]
  if (is.null(version)) {
    unreadable("holds tensors, but `python -m styleganfix convert` did not write it.")
  }
  if (!identical(version, generator_version)) {
    unreadable(
      "has format version ", version, ", and this release reads version ", generator_version,
      ". Upgrade styleganfix."
    )
  }
  list(
    description = metadata[["styleganfix.generator"]],
    tensors = lapply(names, function(name) stored$get_tensor(name))
  )
}

# Run an empty batch, for which every layer checks its shapes and computes next to nothing.
tried <- function(g) {
  z <- torch::torch_zeros(0, g$z_dim, device = "cpu")
  labels <- torch::torch_zeros(0, g$c_dim, device = "cpu")
  shape <- dim(torch::with_no_grad(g(z, labels, noise_mode = "const")))[-1]
  if (any(shape != c(g$img_channels, g$img_resolution, g$img_resolution))) {
    stop("its pictures have shape ", listed(shape), call. = FALSE)
  }
  g
}

# Replace a file with a whole generator, or leave it as it was.
write_generator <- function(path, description, tensors) {
  check_path(path)
  if (dir.exists(path) || !dir.exists(dirname(path))) {
    refuse("\"", path, "\" must name a file in a folder that exists.")
  }
  plain <- lapply(tensors, function(x) to_float32(x$detach())$cpu()$contiguous())
  metadata <- list(styleganfix.version = generator_version, styleganfix.generator = description)
  bytes <- safetensors::safe_serialize(plain, metadata = metadata)
  partial <- withr::local_tempfile(tmpdir = dirname(path), fileext = ".partial")
  writeBin(bytes, partial)
  # R only warns of a full disk.
  if (file.size(partial) != length(bytes) || !file.rename(partial, path)) {
    refuse("\"", path, "\" could not be written.")
  }
  invisible(path)
}
