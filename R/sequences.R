# Python's lists and numbers, as the generated code needs them. Positions count from 0 until here.

# The R index of a position, which counts from the end if it is negative.
place_in <- function(values, position) {
  if (position < 0) length(values) + position + 1 else position + 1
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
  match(value, values) - 1
}

slice_of <- function(values, lower, upper = length(values)) {
  positions <- seq_along(values)
  values[positions >= place_in(values, lower) & positions < place_in(values, upper)]
}

count_range <- function(first, end = NULL, step = 1) {
  if (is.null(end)) {
    return(count_range(0, first))
  }
  first + step * (seq_len(max(ceiling((end - first) / step), 0)) - 1)
}

# A function's value at each element of some lists, as a vector of this mode.
map_each <- function(mode, f, ...) {
  values <- unname(Map(f, ...))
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
