# Repeats a call that came to one stock op, without its checks and rules, which take several times
# as long as torch's own call. Python's _shortcuts.py is its twin.

listener <- new.env(parent = emptyenv())

# The value of `run()`, which is a call on `tensors` with some `settings`.
with_shortcut <- function(name, tensors, settings, run) {
  if (is_watched() || kernel_choice() != "auto") {
    return(run())
  }
  modes <- c(is_grad_enabled(), is_autocasting(), note_input(tensors[[1]]))
  key <- rlang::hash(list(name, settings, modes, lapply(tensors, facts_of)))
  known <- plans[[key]]
  if (is.null(known)) {
    before <- listener$notes
    on.exit(listener$notes <- before)
    listener$notes <- list()
    result <- run()
    keep(key, shortcut_from(listener$notes, tensors, result))
    return(result)
  }
  if (is.null(known[[1]])) {
    return(run())
  }
  for (step in known[[1]]) {
    tensors[[step$place[[1]]]] <- do.call(step$f, c(tensors[step$place], step$settings))
  }
  tensors[[1]]
}

# Note that `f` makes `result` from some tensors and settings. Any steps within it are left out.
note_step <- function(result, f, tensors, settings = list()) {
  if (!is.null(before <- listener$notes)) {
    step <- list(result = result, f = f, tensors = tensors, settings = settings)
    listener$notes <- c(before, list(step))
  }
  result
}

# Note that a call depends on something that its key leaves out.
note_unkeyed <- function() {
  note_step(NULL, NULL, list())
}

# The noted steps, if they lead from the caller's tensors to the result. Each step's result takes
# the place of its first tensor.
shortcut_from <- function(notes, tensors, result) {
  steps <- list()
  for (note in notes) {
    place <- seq_along(tensors)
    if (length(note$tensors) == 1) place <- which_is(note$tensors[[1]], tensors)
    if (length(place) != length(note$tensors) || !identical(tensors[place], note$tensors)) {
      return(NULL)
    }
    tensors[[place[[1]]]] <- note$result
    steps <- c(steps, list(list(f = note$f, place = place, settings = note$settings)))
  }
  if (length(steps) > 0 && identical(tensors[[1]], result)) steps
}

which_is <- function(x, tensors) {
  which(vapply(tensors, identical, logical(1), x))
}
