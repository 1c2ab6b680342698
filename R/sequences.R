# Python's lists and numbers, as the generated code needs them. Positions count from 0 until here.

# The R index of a position, which counts from the end if it is negative.
place_in <- function(values, position) {
  count <- length(values)
  if (position < -count || position >= count) stop("No item ", position, " among ", count, ".")
  position %% count + 1
}

item_at <- function(values, position) {
  values[[place_in(values, position)]]
}

unpacked <- function(values, count) {
  if (length(values) != count) stop("Cannot unpack ", length(values), " values into ", count, ".")
  values
}

common_divisor <- function(first, second) {
  if (second == 0) abs(first) else common_divisor(second, first %% second)
}

position_in <- function(values, value) {
  which(values == value)[[1]] - 1
}

slice_of <- function(values, lower, upper = length(values)) {
  bounds <- c(lower, upper)
  bounds <- bounds + length(values) * (bounds < 0)
  values[seq_along(values) > bounds[[1]] & seq_along(values) <= bounds[[2]]]
}

repeated <- function(values, count) {
  rep(values, max(count, 0))
}

# Python raises where R would give an infinity or NaN.
nonempty <- function(values) {
  if (length(values) == 0) stop("The list is empty.") else values
}

nonzero <- function(number) {
  if (number == 0) stop("Division by zero.") else number
}

in_domain <- function(number) {
  if (is.finite(number)) number else stop("A number is outside a function's domain.")
}

count_range <- function(first, end = NULL, step = 1) {
  if (is.null(end)) {
    return(count_range(0, first))
  }
  first + nonzero(step) * (seq_len(max(ceiling((end - first) / step), 0)) - 1)
}

# As in Python, a zip ends with its shortest list.
along_zip <- function(...) {
  seq_len(min(lengths(list(...))))
}

on_zipped <- function(f, ...) {
  counts <- lengths(list(...))
  if (all(counts == counts[[1]])) f(...) else do.call(f, lapply(list(...), `[`, along_zip(...)))
}

# A function's value at each element of some lists, as a vector of this mode.
map_each <- function(mode, f, ...) {
  values <- on_zipped(function(...) .mapply(f, list(...), NULL), ...)
  if (mode == "list") values else as.vector(unlist(values), mode)
}

update_record <- function(record, ...) {
  changes <- list(...)
  record[names(changes)] <- changes
  record
}

r_axis <- function(axes) {
  axes + (axes >= 0)
}

# A whole number as torch's integer scalar, which does not promote an integer tensor.
as_whole <- function(number) {
  if (abs(number) <= .Machine$integer.max) as.integer(number) else number
}

# A number combined with a tensor, in the tensor's own precision.
number_first <- function(number, sign, x) {
  switch(sign,
    "+" = x + number,
    "-" = x$neg() + number,
    "*" = x * number,
    "/" = x$reciprocal() * number
  )
}
