# Generated from spec/common/op.yaml by `python -m opgen`. Do not edit.
#
# The papers, argument types and checks that any op can use.

# Refuse what fails the check `tensor`.
check_tensor <- function(value, name) {
  if (!is_tensor(value)) {
    refuse("`", name, "` must be a tensor, not ", describe(value), ".")
  }
}

# Refuse what fails the check `flag`.
check_flag <- function(value, name) {
  if (!is_flag(value)) {
    refuse("`", name, "` must be true or false, not ", describe(value), ".")
  }
}

# Refuse what fails the check `count`.
check_count <- function(value, name) {
  if (!(is_whole(value) && to_int(value) >= 1)) {
    refuse("`", name, "` must be a whole number of at least 1, not ", describe(value), ".")
  }
}

# Refuse what fails the check `number`.
check_number <- function(value, name) {
  if (!is_number(value)) {
    refuse("`", name, "` must be a finite number, not ", describe(value), ".")
  }
}

# Refuse what fails the check `choice`.
check_choice <- function(value, name, choices) {
  if (!(is_text(value) && value %in% choices)) {
    refuse("`", name, "` must be one of ", listed(choices), ", not ", describe(value), ".")
  }
}

# Refuse what fails the check `axis`.
check_axis <- function(value, name) {
  if (!(is_whole(value) && (to_int(value) < 0 || to_int(value) >= first_axis()))) {
    refuse("`", name, "` must be the number of an axis, not ", describe(value), ".")
  }
}

# Refuse what fails the check `dtype`.
check_dtype <- function(x, name, other, other_name) {
  if (dtype_of(x) != dtype_of(other)) {
    refuse(
      "`", name, "` has dtype ", dtype_of(x), ", but `", other_name, "` has dtype ",
      dtype_of(other), "."
    )
  }
}

# Refuse what fails the check `device`.
check_device <- function(x, name, other, other_name) {
  if (device_of(x) != device_of(other)) {
    refuse(
      "`", name, "` is on device ", device_of(x), ", but `", other_name, "` is on device ",
      device_of(other), "."
    )
  }
}

# Refuse what fails the check `real`.
check_real <- function(x, name) {
  if (!dtype_of(x) %in% c("float16", "bfloat16", "float32", "float64")) {
    refuse(
      "`", name, "` must hold real floating-point numbers, but its dtype is ", dtype_of(x), "."
    )
  }
}
