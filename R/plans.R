# The cache of plans. Python's plans.py is its twin.

plans <- new.env(parent = emptyenv())
most_plans <- 4096

# Remember what `make()` gives, by the facts that it depends on.
remember <- function(facts, make) {
  key <- rlang::hash(facts)
  if (is.null(plans[[key]])) {
    found <- make()
    # A probe gives no true answer while it is traced.
    if (is_tracing()) {
      return(found)
    }
    if (length(plans) >= most_plans) {
      rm(list = names(plans), envir = plans)
    }
    plans[[key]] <- list(found)
  }
  plans[[key]][[1]]
}

# The same for a primitive's call. The key holds all that the rules of a kernel table may ask.
planned <- function(name, tensors, settings, make) {
  modes <- list(kernel_choice(), is_grad_enabled(), thread_count())
  remember(list(name, modes, settings, lapply(tensors, facts_of, with_layout = TRUE)), make)
}
