# Generated from spec/filtered/planes.py by `python -m opgen`. Do not edit.
#
# The "planes" kernel: the portable one on a few planes at a time, which bounds its memory.

# With this many parts, the temporaries of one take less than half of what a fused kernel keeps.
most_parts <- 48

# A part may have this many upsampled values (32 MiB). A GPU would wait for the launches of fewer.
part_values <- 8388608

# The most planes in a part.
planes_per_part <- function(x, p) {
  planes <- shape_of(x)[[1]] * shape_of(x)[[2]]
  max(max(part_values %/% nonzero(upsampled_pixels(p)), planes %/% most_parts), 1)
}

# Whether there is anything to divide.
has_many_parts <- function(x, p) {
  planes_per_part(x, p) < shape_of(x)[[1]] * shape_of(x)[[2]]
}
