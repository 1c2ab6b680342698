"""Convolutions as explicit sums of products."""

import math

import numpy as np

from .data import fills, random_tensor


def per_axis(value, rank):
    values = list(value) if isinstance(value, list) else [value]
    return values * rank if len(values) == 1 else values


def pads(padding, totals):
    if padding == "valid":
        return [(0, 0)] * len(totals)
    if isinstance(padding, str):
        halves = [(max(t, 0) // 2, max(t, 0) - max(t, 0) // 2) for t in totals]
        return [pair[::-1] for pair in halves] if padding == "same_lower" else halves
    return [tuple(p) if isinstance(p, list) else (p, p) for p in per_axis(padding, len(totals))]


def products(x_shape, w_shape, y_shape, stride, before, dilation, groups, mode="zeros"):
    """For each product of a convolution, its flat index in the input, filter and output."""
    rank = len(stride)
    n, o, c, *rest = np.indices([*y_shape[:2], w_shape[1], *y_shape[2:], *w_shape[2:]])
    out, tap = rest[:rank], rest[rank:]
    keep, pixel = np.ones(n.shape, bool), []
    for i, size in enumerate(x_shape[2:]):
        p = out[i] * stride[i] + tap[i] * dilation[i] - before[i]
        if mode == "reflect":
            p = size - 1 - abs(size - 1 - abs(p))
        elif mode == "circular":
            p = p % size
        elif mode == "replicate":
            p = p.clip(0, size - 1)
        keep &= (p >= 0) & (p < size)
        pixel.append(p)
    channel = o // (w_shape[0] // groups) * w_shape[1] + c
    where = (([n, channel, *pixel], x_shape), ([o, c, *tap], w_shape), ([n, o, *out], y_shape))
    if not keep.any():
        return [np.zeros(0, int)] * 3
    return [np.ravel_multi_index([i[keep] for i in index], shape) for index, shape in where]


def forward_products(x_shape, w_shape, args):
    rank = len(w_shape) - 2
    stride, dilation = (per_axis(args.get(key, 1), rank) for key in ("stride", "dilation"))
    axes = list(zip(x_shape[2:], stride, [d * (k - 1) + 1 for d, k in zip(dilation, w_shape[2:])]))
    edges = pads(args.get("padding", 0), [(math.ceil(n / s) - 1) * s + k - n for n, s, k in axes])
    size = [(n + sum(edge) - k) // s + 1 for (n, s, k), edge in zip(axes, edges)]
    y_shape = [x_shape[0], w_shape[0], *size]
    settings = stride, [edge[0] for edge in edges], dilation, args.get("groups", 1)
    mode = args.get("padding_mode", "zeros")
    return products(x_shape, w_shape, y_shape, *settings, mode), y_shape


def transposed_products(y_shape, w_shape, args):
    rank, groups = len(w_shape) - 2, args.get("groups", 1)
    stride, dilation = (per_axis(args.get(key, 1), rank) for key in ("stride", "dilation"))
    extra, padding = per_axis(args.get("output_padding", 0), rank), args.get("padding", 0)
    full = [
        (n - 1) * s + d * (k - 1) + 1 + e
        for n, s, d, k, e in zip(y_shape[2:], stride, dilation, w_shape[2:], extra)
    ]
    if "output_size" in args:
        size = per_axis(args["output_size"], rank)
    elif str(padding).startswith("same"):
        size = [n * s for n, s in zip(y_shape[2:], stride)]
    else:
        size = [n - sum(edge) for n, edge in zip(full, pads(padding, full))]
    before = [edge[0] for edge in pads(padding, [f - n for f, n in zip(full, size)])]
    x_shape = [y_shape[0], w_shape[1] * groups, *size]
    return products(x_shape, w_shape, y_shape, stride, before, dilation, groups), x_shape


def sum_of_products(a, ia, b, ib, io, length, is_complex):
    if not is_complex:
        return (a.take(ia) * b.take(ib)).put(io, length)
    (ar, ai), (br, bi) = ((v.take(2 * i), v.take(2 * i + 1)) for v, i in ((a, ia), (b, ib)))
    real, imag = ar * br + ai * bi * -1.0, ar * bi + ai * br
    return real.put(2 * io, 2 * length) + imag.put(2 * io + 1, 2 * length)


def evaluate(call, args, inputs):
    """The flat result of a call and its shape. A complex number is two reals."""
    if call.endswith("_input"):
        shape = args["input_size"]
        (ix, iw, iy), _ = forward_products(shape, args["weight"]["shape"], args)
        terms = inputs["weight"].take(iw) * inputs["grad_output"].take(iy)
        return terms.put(ix, math.prod(shape)), shape
    if call.endswith("_weight"):
        shape = args["weight_size"]
        (ix, iw, iy), _ = forward_products(args["input"]["shape"], shape, args)
        terms = inputs["input"].take(ix) * inputs["grad_output"].take(iy)
        return terms.put(iw, math.prod(shape)), shape

    given, w_shape = args["input"]["shape"], args["weight"]["shape"]
    is_complex, missing = args["input"].get("complex", False), len(w_shape) - len(given)
    if "transpose" in call:
        (io, iw, ii), shape = transposed_products([1] * missing + given, w_shape, args)
    else:
        (ii, iw, io), shape = forward_products([1] * missing + given, w_shape, args)
    y = sum_of_products(inputs["input"], ii, inputs["weight"], iw, io, math.prod(shape), is_complex)
    if "bias" in inputs:
        channel = np.indices(shape)[1].ravel()
        y = y + inputs["bias"].take(2 * channel[:, None] + [0, 1] if is_complex else channel)
    return y, shape[missing:] + [2] * is_complex


def is_exact(case, dtype):
    return "real" not in fills(case) and dtype in ("float32", "float64")


def random_case(rng):
    rank = rng.choice([1, 2, 2, 2, 3])

    def each_axis(low, high):
        return [rng.randint(low, high) for _ in range(rank)]

    batch, groups, depth, filters = (rng.randint(1, 3) for _ in range(4))
    if rng.random() < 0.3:
        depth = filters = 1
    kernel, stride, dilation = each_axis(1, 3), each_axis(1, 3), each_axis(1, 2)
    if shaped := rng.choice([0, 0, 0, 1, 3]):
        kernel, stride, dilation = [shaped] * rank, [1] * rank, [1] * rank
    pairs = [list(pair) for pair in zip(each_axis(0, 3), each_axis(0, 3))]
    padding = rng.choice([0, each_axis(0, 3), pairs, "valid", "same_upper", "same_lower"])
    args = {"stride": stride, "padding": padding, "dilation": dilation, "groups": groups}
    size, w_shape = each_axis(1, 4 if rank == 3 else 8), [groups * filters, depth, *kernel]
    span = [d * (k - 1) + 1 for d, k in zip(dilation, kernel)]
    edges = pads(padding, span)
    kind = rng.choice(
        ["conv{}d", "conv{}d", "conv_transpose{}d", "conv{}d_input", "conv{}d_weight"]
    )
    if "transpose" in kind:
        args["output_padding"] = [rng.randrange(max(pair)) for pair in zip(stride, dilation)]
        size = [max(n, (sum(e) - k) // s + 2) for n, s, k, e in zip(size, stride, span, edges)]
        x_shape, outputs = [batch, groups * filters, *size], groups * depth
    else:
        size = [max(n, k - sum(e)) for n, k, e in zip(size, span, edges)]
        x_shape, outputs = [batch, groups * depth, *size], groups * filters
    tensors = {"input": random_tensor(rng, x_shape), "weight": random_tensor(rng, w_shape)}
    if kind.endswith("d"):
        tensors |= {"bias": {"shape": [outputs]}} if rng.random() < 0.5 else {}
    else:
        name = kind.rpartition("_")[2]
        args[f"{name}_size"] = tensors.pop(name)["shape"]
        tensors["grad_output"] = random_tensor(rng, forward_products(x_shape, w_shape, args)[1])
    return kind.format(rank), tensors | args
