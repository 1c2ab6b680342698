doc: What the CPU routes share. Tests of layout, changes of layout, and windows.

tensors:
  Ends: first* last
  Sheets: sheet row column
  Lines: batch size* channels column

constants:
  LANES:
    value: 16
    doc: The float32 values in the widest vector register.

helpers:
  is_planar:
    doc: Whether stock is sure to treat a tensor as channels-first.
    args: {x: Image}
    returns: bool
    body: |
      step = x.stride(Image.channels) * x.channels
      return step == 0 or x.stride(Ends.last) < step

  new_interleaved:
    doc: An unfilled channels-last tensor.
    args: {like: tensor, shape: ints}
    returns: Image
    body: |
      stored = [shape[Image.batch], *shape[Image.size:], shape[Image.channels]]
      return like.new_empty(stored).movedim(Ends.last, Image.channels)

  transposed:
    doc: |
      A contiguous copy of each matrix's transpose.

      Shuffling a pixel's channels is a transpose, and the one that torch vectorises.
    args: {x: Sheets}
    returns: Sheets
    body: |
      pixels = x.contiguous().reshape([x.sheet, 1, 1, -1]).movedim(Ends.last, Image.channels)
      return torch.channel_shuffle(pixels, x.row).reshape([x.sheet, x.column, x.row])

  even_share:
    doc: The share of the fewest near-equal parts that are no larger than `most`.
    args: {total: int, most: int}
    returns: int
    body: |
      parts = (total - 1) // max(most, 1) + 1
      return (total - 1) // parts + 1

  overlap:
    doc: The views that coincide when `part` starts at pixel `start` of `whole`.
    args: {whole: Image, part: Image, start: ints}
    returns: tuple[Image, Image]
    body: |
      for i in range(len(start)):
          low = min(max(start[i], 0), whole.size[i])
          length = max(min(start[i] + part.size[i], whole.size[i]) - low, 0)
          whole = whole.narrow(Image.size + i, low, length)
          part = part.narrow(Image.size + i, low - start[i] if length > 0 else 0, length)
      return whole, part

  fill_window:
    doc: Copy the pixels from `start` on into `zeros`, as far as there are any.
    args: {zeros: Image, x: Image, start: ints}
    returns: Image
    body: |
      source, target = overlap(x, zeros, start)
      target.copy_(source)
      return zeros

  window:
    doc: A copy of the pixels from `start` on, with zeros beyond the edges.
    args: {x: Image, start: ints, size: ints}
    returns: Image
    body: return fill_window(x.new_zeros([x.batch, x.channels, *size]), x, start)

  lines_shape:
    doc: The shape that makes each row of pixels a matrix of channels by columns.
    args: {x: Image, size: ints}
    returns: ints
    body: |
      shape = [x.batch, *size, size[-1]]
      shape[Lines.channels] = x.channels
      return shape

  with_planar_rows:
    doc: A channels-last image with each channel's rows made contiguous, for a quick copy.
    args: {x: Image}
    returns: Image
    body: |
      lines = transposed(x.movedim(Image.channels, Ends.last).reshape([-1, x.size[-1], x.channels]))
      return lines.reshape(lines_shape(x, x.size)).movedim(Lines.channels, Image.channels)

  interleaved_window:
    doc: As `window`, with the channels last.
    args: {x: Image, start: ints, size: ints}
    returns: Image
    body: |
      if not is_planar(x):
          return fill_window(new_interleaved(x, [x.batch, x.channels, *size]).zero_(), x, start)
      lines = x.new_zeros(lines_shape(x, size))
      fill_window(lines.movedim(Lines.channels, Image.channels), x, start)
      pixels = transposed(lines.reshape([-1, x.channels, size[-1]]))
      return pixels.reshape([x.batch, *size, x.channels]).movedim(Ends.last, Image.channels)

  write_window:
    doc: Put `part` into `whole` at pixel `start`. Its first `shared` rows add to what is there.
    args: {whole: Image, part: Image, start: ints, shared: int}
    body: |
      if is_planar(whole) and not is_planar(part):
          part = with_planar_rows(part)
      if shared > 0:
          target, source = overlap(whole, part.narrow(Image.size, 0, shared), start)
          target.add_(source)
      fresh = part.narrow(Image.size, shared, part.size[0] - shared)
      target, source = overlap(whole, fresh, [start[0] + shared, *start[1:]])
      target.copy_(source)
