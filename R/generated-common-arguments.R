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

# Read one of some strings.
read_choice <- function(value, name, choices) {
  check_choice(value, name, choices)
  choices[[place_in(choices, position_in(choices, value))]]
}

# Refuse a tensor whose device or dtype is not the other's.
check_alike <- function(x, name, other, other_name) {
  check_device(x, name, other, other_name)
  check_dtype(x, name, other, other_name)
}
