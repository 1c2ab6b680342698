# The error for bad arguments, and the wording of values in it. Python's wording is the same.

# Signal the error whose message is these texts and values.
refuse <- function(...) {
  pieces <- vapply(list(...), function(x) if (is.character(x)) x else describe(x), character(1))
  rlang::abort(paste(pieces, collapse = ""), class = "styleganfix_error", call = user_call())
}

# The innermost call of an exported function.
user_call <- function() {
  namespace <- topenv()
  exports <- mget(getNamespaceExports(namespace), namespace)
  for (i in rev(seq_len(sys.nframe()))) {
    if (any(vapply(exports, identical, logical(1), sys.function(i)))) {
      return(sys.call(i))
    }
  }
  NULL
}

listed <- function(values) {
  paste0("(", paste(vapply(values, describe, character(1)), collapse = ", "), ")")
}

describe <- function(value) {
  if (is.null(value)) {
    "nothing"
  } else if (is_tensor(value)) {
    "a tensor"
  } else if (!is.vector(value) || length(value) > 8) {
    paste("an object of class", class(value)[[1]])
  } else if (is.list(value) || length(value) != 1) {
    listed(value)
  } else if (is.na(value)) {
    format(value)
  } else if (is.character(value)) {
    paste0("\"", value, "\"")
  } else {
    tolower(format(value, digits = 15, scientific = FALSE))
  }
}
