doc: Exponential growth, w * exp(rate * x).

primitives:
  grown:
    doc: The amount `w` after the time `x`.
    args: {x: Tensor, w: Tensor, rate: float}
    forward: w * (rate * x).exp()
    grads:
      x: rate * result * grad
      w: grown(x, grad, rate)
    linear: [w]
    tangents:
      x: rate * result * tangent

functions:
  grow:
    title: Exponential growth
    doc: Grows each amount at one rate.
    args:
      time: {type: tensor, doc: How long each amount grows.}
      amount: {type: tensor, doc: The amounts at time 0.}
      rate: {type: number, default: -0.5, doc: The rate of growth.}
    returns: A tensor of the same shape.
    checks:
      - check_ranks(time, amount)
    body: return grown(time, amount, rate)

  decay:
    title: Exponential decay
    doc: Shrinks each amount, or grows it if time runs backwards.
    args:
      time: {type: tensor, doc: How long each amount shrinks.}
      amount: {type: tensor, doc: The amounts at time 0.}
      backwards: {type: flag, default: False, doc: Whether time runs backwards.}
    returns: A tensor of the same shape.
    body: return grow(time, amount, rate=0.25 if backwards else -0.25)

checks:
  ranks:
    args: {time: Tensor, amount: Tensor}
    require: time.ndim == amount.ndim
    message: "`amount` has {amount.ndim} axes, but `time` has {time.ndim}."
