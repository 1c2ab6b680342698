doc: A toy op, x * x * w.

primitives:
  square_times:
    doc: The square of `x`, times `w`.
    args: {x: tensor, w: tensor}
    forward: x * x * w
    grads:
      x: 2 * x * w * grad
      w: square_times(x, grad)
    tangents:
      x: 2 * x * w * tangent
      w: square_times(x, tangent)

helpers:
  check_toy:
    doc: Reject tensors of different ranks.
    args: {input: tensor, weight: tensor}
    checks:
      toy_ranks:
        require: input.ndim == weight.ndim
        message: "`weight` has {weight.ndim} axes, but `input` has {input.ndim}."

functions:
  toy:
    title: A weighted square
    doc: Squares each value and weights it.
    args:
      input: {type: tensor, doc: The values.}
      weight: {type: tensor, doc: A weight for each value.}
    returns: A tensor of the same shape.
    body: |
      check_toy(input, weight)
      return square_times(input, weight)

cases:
  toy: {call: toy, args: {input: {shape: [3]}, weight: {shape: [3]}}}
  toy_mismatch:
    call: toy
    args: {input: {shape: [3, 1]}, weight: {shape: [3]}}
    fails: toy_ranks
    message: "`weight` has 1 axes, but `input` has 2."
