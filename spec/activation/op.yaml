doc: |
  A bias, an activation, a gain and a clamp, in one step.

  The derivative multiplies by a slope, which is `gate`. That is linear in what it multiplies,
  so it is its own adjoint. Most slopes can be read from the result, and then nothing else is
  saved. A piecewise linear activation has a constant slope, so every order is one more `gate`.
  For a smooth one the slope's own change is a short formula in stock's ops.

primitives:
  activate:
    doc: An activation of `x` plus a bias, whose slope can be read from its result.
    args: {x: Tensor, b: Tensor | None, a: Activation}
    forward: portable_activate(x, b, a)
    # A penalty that reaches the result only through its slope still gives the bias zeros.
    fills_zeros: true
    let: {dx: "gate(grad, result, a)"}
    grads:
      x: dx
      b: bias_gradient(dx, a.axis)
    tangents:
      x: gate(tangent, result, a)
      b: gate(spread(tangent, result, a.axis), result, a)

  activate_folded:
    doc: The same for an activation that saves its input.
    args: {x: Tensor, b: Tensor | None, a: Activation}
    forward: portable_activate(x, b, a)
    let:
      z: biased(x, b, a.axis)
      dx: gate(grad, z, a)
    grads:
      x: dx
      b: bias_gradient(dx, a.axis)
    tangents:
      x: gate(tangent, z, a)
      b: gate(spread(tangent, x, a.axis), z, a)

  gate:
    doc: "`v` times the slope at `source`, which is the result, or a folded activation's input."
    args: {v: Tensor, source: Tensor, a: Activation}
    forward: portable_gate(v, source, a)
    facts: {clamping: clamp_alone(a)}
    let:
      y: activate_folded(source.detach(), None, a) if a.is_folded and a.clamps else source.detach()
      unclamped: gate(v, y, clamping) if a.clamps else v
    grads:
      v: gate(grad, source, a)
      source: >-
        torch.zeros_like(v) if is_piecewise_linear(a.act)
        else slope_change(grad * unclamped, source, a.act, a.gain)
    skip: {source: a.act == "linear" or is_piecewise_linear(a.act) and not a.is_folded}
    linear: [v]
    tangents:
      source: >-
        torch.zeros_like(v) if is_piecewise_linear(a.act)
        else slope_change(tangent * unclamped, source, a.act, a.gain)

functions:
  bias_act:
    title: Add a bias, then apply an activation, a gain and a clamp
    cites: [stylegan2]
    doc: >-
      StyleGAN's `bias_act`, with derivatives of any order. It usually follows `modulated_conv2d`
      or `conv2d_resample`. As with torch's own `relu`, editing the result in place can make the
      backward pass raise an error, unless `act` is `"linear"`. A value that lies exactly on the
      clamp has a gradient of zero. The result has the dtype of `x`, under autocast too.
    args:
      x: {type: tensor, doc: A tensor of any shape.}
      b:
        type: tensor | None
        default: None
        doc: One value for each position along `dim`, or `None`.
      dim: {type: axis, default: 1, doc: "The axis of `x` that `b` runs along."}
      act:
        type: choice
        choices: [linear, relu, lrelu, tanh, sigmoid, elu, selu, softplus, swish]
        doc: The activation.
      alpha:
        type: number | None
        default: None
        doc: The slope of `"lrelu"` below zero. `None` means 0.2. The others ignore it.
      gain:
        type: number | None
        default: None
        doc: >-
          A factor on the activation. `None` means the square root of 2 for `"relu"`,
          `"lrelu"` and `"swish"`, and 1 for the others.
      clamp:
        type: number | None
        default: None
        doc: The largest magnitude of the result, or `None` for no limit.
    returns: A tensor of the shape, dtype and layout of `x`.
    checks:
      - check_real(x, "x")
    plan: plan_activation(x, b, dim, act, alpha, gain, clamp)
    body: return apply_activation(x, None if b is None else b.type_as(x), plan)

checks:
  bias_axis:
    args: {axis: int, shape: Ints}
    require: axis >= -len(shape) and axis < len(shape)
    message: "`dim` names no axis of `x`, whose shape is {shape}."
  bias_length:
    args: {shape: Ints, length: int}
    require: len(shape) == 1 and shape[0] == length
    message: "`b` must have one axis of size {length} to match `x`, but its shape is {shape}."
  not_negative:
    args: {value: float, name: str}
    require: not surely(value < 0)
    message: "`{name}` must be at least 0, not {value}."

kernels:
  stock_node:
    doc: Stock's own graph nodes, where one of ours costs more than the passes that it saves.
    pure: true
    needs: stock_steps_serve(a)
    pays: stock_steps_pay(x, a)
    activate.node: {run: "stock_steps(x, b, a)"}
    activate_folded.node: {run: "stock_steps(x, b, a)"}
  triton:
    doc: One launch on a GPU, which reads and writes each tensor once.
    activate: {run: "fused_activate(x, b, a)"}
    activate_folded: {run: "fused_activate(x, b, a)"}
    gate: {run: "fused_gate(v, source, a)"}
    activate.grads:
      among: [b]
      run: fused_map(result, None, grad, None, (want_x, True), a)[:2]
    activate_folded.grads:
      among: [x]
      run: fused_map(x, b, grad, None, (True, want_b), a)[:2]
    gate.grads:
      among: [source]
      needs: not is_piecewise_linear(a.act)
      run: fused_gate_grads(grad, v, source, want_v, a)
  stepwise:
    doc: Stock's kernel for each step, all writing to the one new tensor.
    activate: {run: "stepwise_activate(x, b, a)"}
    activate_folded: {run: "stepwise_activate(x, b, a)"}
    gate: {run: "stepwise_gate(v, source, a)"}
