# Generated from spec/fir/arguments.py by `python -m opgen`. Do not edit.
#
# Readers of factors and padding. Callers give x before y, and these give y before x.

# No image is this many times another's size.
most_factor <- 65536

# Read a factor for each axis.
read_factors <- function(value, name) {
  check_factors(value, name, most_factor)
  factors <- to_ints(value)
  c(fixed(item_at(factors, -1)), fixed(factors[[1]]))
}

# Read the padding before and after each axis.
read_margins <- function(value, name) {
  check_margins(value, name)
  sides <- to_ints(value)
  if (length(sides) == 4) {
    return(list(c(sides[[3]], sides[[1]]), c(sides[[4]], sides[[2]])))
  }
  list(c(item_at(sides, -1), sides[[1]]), c(item_at(sides, -1), sides[[1]]))
}

# Read the name of a device.
read_device <- function(value, name) {
  check_named_device(value, name)
  device <- value
  device
}
