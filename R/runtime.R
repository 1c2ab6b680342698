# The words of the spec language that R has to define. Python's _runtime is its twin.

is_tensor <- function(value) {
  inherits(value, "torch_tensor")
}

is_text <- function(value) {
  rlang::is_string(value)
}

is_flag <- function(value) {
  rlang::is_bool(value)
}

to_flag <- function(value) {
  isTRUE(value)
}

is_number <- function(value) {
  is.numeric(value) && length(value) == 1 && is.finite(value)
}

to_float <- function(value) {
  as.numeric(value)
}

is_whole <- function(value) {
  is_number(value) && value == round(value) && abs(value) <= .Machine$integer.max
}

to_int <- function(value) {
  as.numeric(value)
}

fixed <- function(size) {
  size
}

are_whole <- function(value) {
  is.vector(value) && all(vapply(value, is_whole, logical(1)))
}

to_ints <- function(value) {
  as.numeric(value)
}

are_pairs <- function(value) {
  is.list(value) && all(vapply(value, are_whole, logical(1))) && all(lengths(value) %in% 1:2)
}

to_pairs <- function(value) {
  pairs <- vapply(unname(value), function(pair) rep_len(to_ints(pair), 2), numeric(2))
  list(pairs[1, ], pairs[2, ])
}

dtype_names <- c(
  Half = "float16", BFloat16 = "bfloat16", Float = "float32", Double = "float64",
  ComplexHalf = "complex32", ComplexFloat = "complex64", ComplexDouble = "complex128",
  Bool = "bool", Byte = "uint8", Char = "int8", Short = "int16", Int = "int32", Long = "int64"
)

dtype_of <- function(x) {
  name <- dtype_name(x)
  if (name %in% names(dtype_names)) dtype_names[[name]] else name
}

count_of <- function(x) {
  prod(shape_of(x))
}

rank_of <- function(x) {
  length(shape_of(x))
}

is_on_cpu <- function(x) {
  device_of(x) == "cpu"
}

to_float32 <- function(x) {
  x$to(dtype = torch::torch_float32())
}

# Numbers as a floating-point tensor. Anything else is left for a check to report.
to_tensor <- function(value) {
  if (is_tensor(value)) {
    if (grepl("float|complex", dtype_of(value))) value else to_float32(value)
  } else if (is.numeric(value)) {
    torch::torch_tensor(value, dtype = torch::torch_float32(), device = "cpu")
  } else {
    value
  }
}

device_name <- function(value) {
  if (inherits(value, "torch_device")) as.character(value) else value
}

to_device <- function(x, name) {
  if (is.null(name)) x else x$to(device = name)
}

first_axis <- function() {
  1
}

# As `match.arg()`, but what matches nothing is left for the spec's check to report.
match_choice <- function(value, choices) {
  if (identical(value, choices)) {
    return(choices[[1]])
  }
  found <- if (is_text(value)) pmatch(value, choices) else NA
  if (is.na(found)) value else choices[[found]]
}

# No kernel that R runs takes tensors of two dtypes.
reads_half <- function(...) {
  FALSE
}

stock_conv <- function(x, w, b, stride, padding, dilation, transposed, extra, groups) {
  rank <- length(stride)
  if (!transposed) {
    op <- switch(rank, torch::torch_conv1d, torch::torch_conv2d, torch::torch_conv3d)
    return(op(x, w, b, stride, padding, dilation, groups))
  }
  op <- switch(rank,
    torch::torch_conv_transpose1d, torch::torch_conv_transpose2d, torch::torch_conv_transpose3d
  )
  op(x, w, b, stride, padding, extra, groups, dilation)
}

thread_count <- function() {
  torch::torch_get_num_threads()
}

# R has no switch for deterministic algorithms.
is_deterministic <- function() {
  FALSE
}

follows_autocast <- function(x) {
  is_tensor(x) && dtype_of(x) %in% c("float16", "bfloat16", "float32") &&
    !is.null(autocast_dtype(x$device$type))
}

# Cast as autocast does for a convolution.
autocast <- function(x) {
  if (!follows_autocast(x)) {
    return(x)
  }
  # A filter has more axes than a bias.
  if (rank_of(x) > 1 && is_parameter(x) && requires_grad(x)) note_weight(x)
  x$to(dtype = autocast_dtype(x$device$type))
}

# Cast as autocast does for the sampler: to float32 on a CPU, else to the wider dtype.
autocast_wide <- function(x, other) {
  widens <- follows_autocast(x) && is_tensor(other) &&
    (device_of(x) == "cpu" || dtype_of(other) == "float32")
  if (widens) to_float32(x) else x
}
