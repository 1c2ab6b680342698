# Ctrl-C during a backward pass.
#
# R raises a pending interrupt when a garbage collection ends, wherever that is. If it is in torch's
# C++ code around a callback, an engine thread waits for ever, and R hangs when it quits. So Ctrl-C
# waits while a node is made, and for the end of a pass, as it does in a pass with no callbacks.

# Keep interrupts suspended until a running function's frame exits. R can suspend them only for an
# expression, so the exit code that would end that is moved to the frame.
hold_interrupts <- function(frame) {
  suspendInterrupts(move_exit_code(frame))
}

move_exit_code <- function(to) {
  from <- sys.frame(-1)
  code <- do.call(sys.on.exit, list(), envir = from)
  if (!is.null(code) && !is.null(to)) {
    withr::defer(eval(code, from), envir = to)
    do.call(on.exit, list(), envir = from)
  }
}
