# The switches that users set: weight gradients off, and the whole package off.

switches <- new.env(parent = emptyenv())
switches$no_weight_gradients <- FALSE

with_no_weight_gradients <- function(code) {
  local_no_weight_gradients()
  code
}

local_no_weight_gradients <- function(.env = parent.frame()) {
  before <- switches$no_weight_gradients
  withr::defer(set_block(before), envir = .env)
  set_block(TRUE)
  invisible(before)
}

set_block <- function(is_open) {
  switches$no_weight_gradients <- is_open
  set_hooks(weight_gradients_disabled())
}

weight_gradients_disabled <- function() {
  switches$no_weight_gradients || read_variable("STYLEGAN_WEIGHT_GRADIENTS_DISABLED", FALSE)
}

is_enabled <- function() {
  option <- getOption("styleganfix.enabled")
  if (is.null(option)) {
    return(read_variable("STYLEGAN_GRADFIX_ENABLED", TRUE))
  }
  if (!is_flag(option)) {
    refuse("`styleganfix.enabled` must be true or false, not ", describe(option), ".")
  }
  option
}

read_variable <- function(name, unset) {
  value <- Sys.getenv(name)
  if (value == "") {
    return(unset)
  }
  if (!tolower(value) %in% c("1", "0", "true", "false")) {
    refuse("`", name, '` must be one of ("1", "0", "true", "false"), not ', describe(value), ".")
  }
  tolower(value) %in% c("1", "true")
}
