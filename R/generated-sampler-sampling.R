# Generated from spec/sampler/sampling.py by `python -m opgen`. Do not edit.
#
# What decides the values of a call of the sampler.

# A Sampling as the tuple that the kernels take.
sampling_to_script <- function(record) {
  remember(list("Sampling", record), function() {
    fields <- list(
      torch::jit_scalar(record$mode), torch::jit_scalar(record$padding_mode),
      torch::jit_scalar(record$align_corners), as.integer(record$input_size),
      as.integer(record$output_size), torch::jit_scalar(record$rounds_once),
      torch::jit_scalar(record$is_half), torch::jit_scalar(record$is_mixed),
      torch::jit_scalar(record$drops_infinite)
    )
    torch::jit_tuple(fields)
  })
}

# Whether stock's sampler has this mode at this rank, and takes these dtypes.
stock_has_mode <- function(g) {
  if (g$is_mixed) {
    return(FALSE)
  }
  g$mode != "bspline" && (g$mode != "bicubic" || length(g$input_size) == 2)
}

# Ask stock's CPU kernel. Between pixels 0 and 1, the second one's weight is the position.
stock_rounds_once <- function(rank, is_double) {
  key <- list("sampler.sampling.stock_rounds_once", rank, is_double)
  remember(key, function() {
    !is_tracing() && run_script("stock_rounds_once", script_int(rank), torch::jit_scalar(is_double))
  })
}

# Describe a call whose shapes have been checked, as it is and as a mixed one.
plan_sampling <- function(input, grid, mode, padding_mode, align_corners) {
  check_device(grid, "grid", input, "input")
  if (!is_half(input) || dtype_of(grid) != "float32") {
    check_dtype(grid, "grid", input, "input")
  }
  # A GPU's compiler always fuses, and asking would mean reading a value back.
  rounds_once <- !is_on_cpu(input) ||
    stock_rounds_once(rank_of(input) - 2, dtype_of(input) == "float64")
  g <- list(
    mode = mode,
    padding_mode = padding_mode,
    align_corners = !is.null(align_corners) && align_corners,
    input_size = slice_of(shape_of(input), space),
    output_size = slice_of(shape_of(grid), 1, common_last),
    rounds_once = rounds_once,
    is_half = is_half(input),
    is_mixed = FALSE,
    drops_infinite = !is_on_cpu(input) && mode == "bilinear" && padding_mode == "zeros"
  )
  list(g, update_record(g, is_mixed = TRUE))
}
