# Generated from spec/common/arguments.py by `python -m opgen`. Do not edit.
#
# Readers that turn what a caller passed into checked values.

# Read a truth value.
read_flag <- function(value, name) {
  check_flag(value, name)
  to_flag(value)
}

# Read one positive whole number.
read_count <- function(value, name) {
  check_count(value, name)
  to_int(value)
}

# Read one finite number.
read_number <- function(value, name) {
  check_number(value, name)
  to_float(value)
}

# Read one of some strings.
read_choice <- function(value, name, choices) {
  check_choice(value, name, choices)
  item_at(choices, position_in(choices, value))
}

# Read an axis as the caller's language counts it, and count it from 0 or from the end.
read_axis <- function(value, name) {
  check_axis(value, name)
  axis <- to_int(value)
  if (axis < 0) axis else axis - first_axis()
}

# Refuse a tensor whose device or dtype is not the other's.
check_alike <- function(x, name, other, other_name) {
  check_device(x, name, other, other_name)
  check_dtype(x, name, other, other_name)
}
