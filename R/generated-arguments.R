# Generated from spec/arguments.yaml by `python -m opgen`. Do not edit.
#
# Readers that turn what a caller passed into checked values.

# Reject anything but a tensor.
check_tensor <- function(value, name) {
  if (!is_tensor(value)) {
    abort_argument("`", name, "` must be a tensor, not ", describe(value), ".")
  }
}

# Reject a tensor whose device or dtype is not the other's.
check_alike <- function(x, name, other, other_name) {
  check_device(x, name, other, other_name)
  if (dtype_of(x) != dtype_of(other)) {
    abort_argument(
      "`", name, "` has dtype ", dtype_of(x), ", but `", other_name, "` has dtype ",
      dtype_of(other), "."
    )
  }
}

# Reject a tensor that is not on the other's device.
check_device <- function(x, name, other, other_name) {
  if (device_of(x) != device_of(other)) {
    abort_argument(
      "`", name, "` is on device ", device_of(x), ", but `", other_name, "` is on device ",
      device_of(other), "."
    )
  }
}

# Reject anything but one of the given strings.
check_choice <- function(value, name, choices) {
  if (!(is_text(value) && value %in% choices)) {
    abort_argument("`", name, "` must be one of ", listed(choices), ", not ", describe(value), ".")
  }
}

# Read a truth value, where nothing at all means false.
read_flag <- function(value, name) {
  if (is.null(value)) {
    return(FALSE)
  }
  if (!is_flag(value)) {
    abort_argument("`", name, "` must be true or false, not ", describe(value), ".")
  }
  to_flag(value)
}

# Read one positive whole number.
read_count <- function(value, name) {
  if (!(is_whole(value) && to_int(value) >= 1)) {
    abort_argument("`", name, "` must be a whole number of at least 1, not ", describe(value), ".")
  }
  to_int(value)
}

# Read one whole number for all spatial axes, or one for each.
read_per_axis <- function(value, name, rank, least) {
  if (!(are_whole(value) && length(to_ints(value)) %in% c(1, rank))) {
    abort_argument(
      "`", name, "` must be one whole number, or one for each of the ", rank, " spatial axes, not ",
      describe(value), "."
    )
  }
  numbers <- to_ints(value)
  if (!all(numbers >= least)) {
    abort_argument("`", name, "` must be at least ", least, ", not ", describe(value), ".")
  }
  if (length(numbers) == rank) numbers else rep(numbers[[1]], rank)
}

# Read the whole shape of a tensor.
read_shape <- function(value, name, axes) {
  if (!(are_whole(value) && length(to_ints(value)) == axes && all(to_ints(value) >= 0))) {
    abort_argument(
      "`", name, "` must be a shape of ", axes, " whole numbers, not ", describe(value), "."
    )
  }
  to_ints(value)
}
