# Remembers what a call's arguments decide. Python's _memo.py is its twin.

plans <- new.env(parent = emptyenv())
most_plans <- 4096

# Remember a plan by the facts that it depends on.
remember <- function(facts, make_plan) {
  key <- rlang::hash(facts)
  if (is.null(plans[[key]])) {
    # A probe gives no true answer while it is traced.
    if (is_tracing()) {
      return(make_plan())
    }
    keep(key, make_plan())
  }
  plans[[key]][[1]]
}

keep <- function(key, value) {
  if (length(plans) >= most_plans) {
    rm(list = names(plans), envir = plans)
  }
  plans[[key]] <- list(value)
}
