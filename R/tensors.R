# Tensor words of the spec language that torch for R lacks, or spells with another meaning.

tensor_zeros <- function(shape, dtype = NULL, device = NULL) {
  tensor_full(shape, 0, dtype, device)
}

tensor_ones <- function(shape, dtype = NULL, device = NULL) {
  tensor_full(shape, 1, dtype, device)
}

tensor_full <- function(shape, fill, dtype = NULL, device = NULL) {
  torch::torch_full(shape, fill, dtype = dtype, device = device)
}

tensor_randn <- function(shape, dtype = NULL, device = NULL) {
  tensor_zeros(shape, dtype, device)$normal_()
}

tensor_new_zeros <- function(x, shape, dtype = x$dtype, device = x$device) {
  tensor_full(shape, 0, dtype, device)
}

tensor_new_full <- function(x, shape, fill, dtype = x$dtype, device = x$device) {
  tensor_full(shape, fill, dtype, device)
}

tensor_of <- function(numbers, dtype, device = NULL) {
  torch::torch_tensor(numbers, dtype = dtype, device = device)
}

# `torch_arange()` includes its end.
tensor_arange <- function(first, end = NULL, step = 1, dtype = torch::torch_int64(),
                          device = NULL) {
  span <- if (is.null(end)) first else end - first
  if (span * step < 0) stop("The step leads away from the end.")
  tensor_of(count_range(first, end, step), dtype, device)
}

tensor_to <- function(x, dtype = x$dtype, device = x$device) {
  x$to(device = device, dtype = dtype)
}

tensor_double <- function(x) {
  x$to(dtype = torch::torch_float64())
}

tensor_long <- function(x) {
  x$to(dtype = torch::torch_int64())
}

tensor_where <- function(mask, x, y) {
  torch::torch_where(mask, x, y)
}

# Torch's own `narrow` gives its start as a tensor, whose memory a trace does not keep. `slice`
# counts from 0, and leaves its end out.
tensor_narrow <- function(x, dim, start, length) {
  size <- item_at(shape_of(x), dim)
  first <- if (start < 0) start + size else start
  if (first < 0 || length < 0 || first + length > size) {
    stop("No slice of ", length, " from ", start, " along an axis of ", size, ".")
  }
  x$slice(r_axis(dim), first, first + length)
}

tensor_select <- function(x, dim, index) {
  tensor_narrow(x, dim, index, 1)$squeeze(r_axis(dim))
}

tensor_flatten <- function(x, start_dim = 1, end_dim = -1) {
  x$flatten(start_dim = start_dim, end_dim = end_dim)
}

tensor_unflatten <- function(x, dim, sizes) {
  x$unflatten(place_in(shape_of(x), dim), sizes)
}

tensor_gather <- function(x, dim, index) {
  x$gather(dim, index + 1L)
}

tensor_index_select <- function(x, dim, index) {
  x$index_select(dim, index + 1L)
}

tensor_sinc <- function(x) {
  torch::jit_ops$aten$sinc(x)
}

tensor_bessel_j1 <- function(x) {
  torch::jit_ops$aten$special_bessel_j1(x)
}

# Most calls have nothing to cast, and finding that out is several times quicker than the method.
tensor_type_as <- function(x, other) {
  is_alike <- dtype_name(x) == dtype_name(other) && device_of(x) == device_of(other)
  if (is_alike) x else x$type_as(other)
}
