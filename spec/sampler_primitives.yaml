doc: |
  The three sampler primitives.

  Take the derivative of order k of the sampled image with respect to each grid
  point, and add up its terms in proportions `mix`. Paired with `gy`, that is
  linear in each of the image, `gy` and `mix`. Its three partial gradients are
  `scatter`, `gather` and `dot`, so they differentiate into each other. A
  derivative in the grid raises k by one. Order 0 has no mix.

tensors:
  Terms: batch term coordinate size*

helpers:
  contract:
    doc: Sum the leading terms of a derivative in the proportions `mix`.
    args: {terms: Image, mix: Image}
    returns: Image
    body: |
      split = terms.reshape([terms.batch, mix.channels, terms.channels // mix.channels, *terms.size])
      return (split * mix.unsqueeze(Terms.coordinate)).sum(Terms.term)

  grid_gradient:
    doc: The gradient of the grid, from the terms of the next order.
    args: {terms: Image, mix: Image | None}
    returns: Grid
    body: |
      per_coordinate = terms if mix is None else contract(terms, mix)
      return per_coordinate.movedim(Image.channels, Grid.coordinate).contiguous()

  raised_mix:
    doc: The mix of the next order that also differentiates along `direction`.
    args: {mix: Image | None, direction: Grid}
    returns: Image
    body: |
      along: Image = direction.movedim(Grid.coordinate, Image.channels)
      if mix is None:
          return along
      pairs = mix.unsqueeze(Terms.coordinate) * along.unsqueeze(Terms.term)
      return pairs.reshape([mix.batch, mix.channels * along.channels, *mix.size])

  no_terms:
    doc: A derivative that is zero everywhere, laid out as a grid is.
    args: {x: Image, order: int, g: Sampling}
    returns: Image
    body: |
      zeros = x.new_zeros([x.batch, *g.output_size, term_count(order, g)])
      return zeros.movedim(Grid.coordinate, Image.channels)

  joint_gather_grads:
    doc: Both first gradients of the sampled image, in one pass.
    args: {x: Image, grid: Grid, grad: Image, g: Sampling}
    returns: tuple[tensor, tensor, tensor | None]
    body: |
      if g.stock:
          dx, dgrid = stock_sample_grads(grad, x, grid, True, g)
          return dx, dgrid, None
      dx = x.new_empty(x.shape)
      dots = x.new_empty([x.batch, grid.coordinate, *g.output_size])
      sample_pass(x, grad, grid, None, 0, 1, None, dx, dots, g)
      return dx, grid_gradient(dots, None), None

  joint_dot_grads:
    doc: The wanted gradients of `dot`, in one pass.
    args: {x: Image, gy: Image, grid: Grid, grad: Image, order: int, wanted: bools, g: Sampling}
    returns: tuple[tensor | None, tensor | None, tensor | None]
    body: |
      dx = x.new_empty(x.shape) if wanted[0] else None
      y = gy.new_empty(gy.shape) if wanted[1] else None
      dots = x.new_empty([x.batch, term_count(order + 1, g), *g.output_size]) if wanted[2] else None
      sample_pass(x, gy, grid, grad, order, order + 1, y, dx, dots, g)
      return dx, y, None if dots is None else grid_gradient(dots, grad)

primitives:
  gather:
    doc: A mix of the terms of one derivative of the sampled image.
    args: {x: Image, grid: Grid, mix: Image | None, order: int, g: Sampling}
    forward: direct_gather(x, grid, mix, order, g)
    routes:
      - when: order == 0 and g.stock
        run: shared_sample(x, grid, g)
      - when: g.route != "direct"
        run: pieces_gather(x, grid, mix, order, g)
    grads:
      x: scatter(grad, grid, mix, order, g)
      grid: grid_gradient(dot(x, grad, grid, order + 1, g), mix)
      mix: dot(x, grad, grid, order, g)
    joint:
      among: [x, grid]
      when: order == 0 and (g.route != "direct" or not is_deterministic())
      run: joint_gather_grads(x, grid, grad, g)
    tangents:
      x: gather(tangent, grid, mix, order, g)
      grid: gather(x, grid, raised_mix(mix, tangent), order + 1, g)
      mix: gather(x, grid, tangent, order, g)

  scatter:
    doc: The adjoint of `gather` in the image.
    args: {gy: Image, grid: Grid, mix: Image | None, order: int, g: Sampling}
    forward: direct_scatter(gy, grid, mix, order, False, g)
    routes:
      - when: order == 0 and stock_may_scatter(gy, g)
        run: stock_scatter(gy, grid, g)
      - when: g.route != "direct"
        run: pieces_scatter(gy, grid, mix, order, g)
      - when: g.route == "direct"
        run: direct_scatter(gy, grid, mix, order, True, g)
    grads:
      gy: gather(grad, grid, mix, order, g)
      grid: grid_gradient(dot(grad, gy, grid, order + 1, g), mix)
      mix: dot(grad, gy, grid, order, g)
    tangents:
      gy: scatter(tangent, grid, mix, order, g)
      grid: scatter(gy, grid, raised_mix(mix, tangent), order + 1, g)
      mix: scatter(gy, grid, tangent, order, g)

  dot:
    doc: The adjoint of `gather` in the mix. It has one channel for each term.
    args: {x: Image, gy: Image, grid: Grid, order: int, g: Sampling}
    forward: direct_dot(x, gy, grid, order, g)
    routes:
      - when: g.mode == "nearest"
        run: no_terms(x, order, g)
      - when: order == 1 and stock_may_scatter(gy, g)
        run: stock_dot(x, gy, grid, g)
      - when: g.route != "direct"
        run: pieces_dot(x, gy, grid, order, g)
    grads:
      x: scatter(gy, grid, grad, order, g)
      gy: gather(x, grid, grad, order, g)
      grid: grid_gradient(dot(x, gy, grid, order + 1, g), grad)
    # Nearest mode has no slope, so nothing flows back from it.
    skip:
      x: g.mode == "nearest"
      gy: g.mode == "nearest"
      grid: g.mode == "nearest"
    joint:
      among: [x, gy, grid]
      when: g.route != "direct"
      run: joint_dot_grads(x, gy, grid, grad, order, [want_x, want_gy, want_grid], g)
    tangents:
      x: dot(tangent, gy, grid, order, g)
      gy: dot(x, tangent, grid, order, g)
      grid: contract(dot(x, gy, grid, order + 1, g), raised_mix(None, tangent))
