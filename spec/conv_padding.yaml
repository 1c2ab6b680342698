doc: The forms that a convolution's padding takes, read as pixels before and after.

helpers:
  is_same:
    doc: Whether the padding is one of the strings that keep the size.
    args: {padding: any}
    returns: bool
    body: return is_text(padding) and padding != "valid"

  read_padding:
    doc: Read any form of padding. `total` is what a "same" form has to share out.
    args: {padding: any, total: ints}
    returns: tuple[ints, ints]
    checks:
      pairs:
        require: are_pairs(padding) and len(padding) == rank
        message: >-
          `padding` must be a string, a whole number, or a whole number or (before,
          after) pair for each of the {rank} spatial axes, not {describe(padding)}.
      pairs_at_least:
        require: all(before >= 0) and all(after >= 0)
        message: "`padding` must be at least 0, not {describe(padding)}."
    body: |
      rank = len(total)
      if is_text(padding):
          check_choice(padding, "padding", ["valid", "same", "same_upper", "same_lower"])
          if padding == "valid":
              return repeat(0, rank), repeat(0, rank)
          before = (total + 1) // 2 if padding == "same_lower" else total // 2
          return before, total - before
      if are_whole(padding):
          both = read_per_axis(padding, "padding", rank, 0)
          return both, both
      check(pairs)
      before, after = to_pairs(padding)
      check(pairs_at_least)
      return before, after

  edge_list:
    doc: Amounts in the order that stock's `pad` takes, or none if all are zero.
    args: {before: ints, after: ints}
    returns: ints
    body: |
      edges: ints = []
      if any(before != 0) or any(after != 0):
          for i in range(len(before)):
              edges = [before[i], after[i], *edges]
      return edges

  pad_edges:
    doc: Pad an image, or crop it where an amount is negative.
    args: {x: Image, edges: ints, mode: str}
    returns: Image
    body: |
      if len(edges) == 0:
          return x
      # Autocast may widen what it pads.
      return pad(x, edges, "constant" if mode == "zeros" else mode).type_as(x)
