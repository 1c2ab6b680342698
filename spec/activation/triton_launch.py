"""The "triton" kernel: the activation and each derivative take one launch of the loop."""

import functools
import math
from dataclasses import replace
from typing import Any, NamedTuple

import torch
from torch import Tensor

from styleganfix import _triton
from styleganfix._runtime import Ints, given
from styleganfix._triton.words import known_if_one

from .activation import Activation
from .rules import clamp_alone
from .triton_loop import over_elements

# The elements that a program takes, and the most that a thread moves at once.
BLOCK = 1024
PACK = 4
# A block has at most this many channels, where those lie side by side.
MOST_CHANNELS = 32
CHANNEL, INNER = 1, 2


class View(NamedTuple):
    """Which axes of a tensor count as outer, channel and inner, and the sizes of those."""

    axes: tuple[tuple[int, ...], ...]
    sizes: tuple[int, ...]
    unit: int


@functools.lru_cache(maxsize=1024)
def view_of(shape: Ints, strides: Ints, axis: int | None) -> View:
    """A view of a dense tensor. With no `axis` to keep apart, all of it is inner."""
    others = [i for i in range(len(shape)) if i != axis and shape[i] > 1]
    others.sort(key=strides.__getitem__, reverse=True)
    own = [axis] if axis is not None and shape[axis] > 1 else []
    split = sum(strides[i] > strides[own[0]] for i in others) if own else 0
    unit = CHANNEL if own and split == len(others) else INNER
    # With the batch kept apart, a tensor that has its channels first fits the view too.
    split = int(len(others) > 1) if unit == CHANNEL else split
    axes = tuple(others[:split]), tuple(own), tuple(others[split:])
    return View(axes, tuple(math.prod(shape[i] for i in group) for group in axes), unit)


@functools.lru_cache(maxsize=1024)
def strides_in(view: View, shape: Ints, strides: Ints) -> Ints | None:
    """A tensor's strides in a view, if it has any."""
    for group in view.axes:
        if any(strides[i] != strides[j] * shape[j] for i, j in zip(group, group[1:])):
            return None
    return tuple(strides[group[-1]] if group else 0 for group in view.axes)


def last_place(x: Tensor) -> int:
    """How far a tensor's last element lies from its first."""
    return sum((size - 1) * stride for size, stride in zip(x.shape, x.stride()))


def fused_map(
    source: Tensor,
    b: Tensor | None,
    v: Tensor | None,
    w: Tensor | None,
    wanted: tuple[bool, bool],
    a: Activation,
) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The `wanted` of the loop's result and its sum by channel, and the bend if there is a `w`."""
    shape, result = source.shape, torch.empty_like(source)
    inputs = [source, v, w]
    axis = a.axis if b is not None or wanted[1] else None
    if axis is None and source.ndim > 2 and v is not None and v.stride() != result.stride():
        axis = 1
    view = view_of(shape, result.stride(), axis)
    own = strides_in(view, shape, result.stride())
    strides = [own]
    for i, each in enumerate(inputs):
        found = (0, 0, 0) if each is None else strides_in(view, shape, each.stride())
        if found is None:
            inputs[i] = torch.empty_like(result).copy_(given(each))
        strides.append(found or own)

    unit, sizes = view.unit, list(view.sizes)
    listed = [(i % 3, n) for i, n in enumerate(n for each in strides for n in each or ())]
    pack = PACK if math.gcd(sizes[unit], *[n for i, n in listed if i != unit]) % PACK == 0 else 1
    width = min(1 << (sizes[CHANNEL] - 1).bit_length(), MOST_CHANNELS) if unit == CHANNEL else 1
    blocks = -(-sizes[0] * sizes[INNER] // (BLOCK // width))
    programs = blocks * -(-sizes[CHANNEL] // width)
    bend = None if w is None else torch.empty_like(result)
    # Each block writes its own sums, which takes no atomics and gives the same bits on each run.
    wide = _triton.sum_dtype(source)
    sums_shape = [blocks, sizes[CHANNEL]] if blocks > 1 else [sizes[CHANNEL]]
    sums = source.new_empty(sums_shape, dtype=wide) if wanted[1] else None
    sizes[unit] //= pack
    read = [each for each in (*inputs, b, result) if each is not None]
    reach = BLOCK + max(last_place(each) for each in read)
    _triton.launch(
        over_elements,
        programs,
        *(inputs[0], b, *inputs[1:], result if wanted[0] else None, bend, sums),
        *(a.alpha, a.gain, a.clamp, reach, *sizes, 0 if b is None else b.stride(0)),
        *[known_if_one(n) if i == unit else n // pack for i, n in listed],
        ACT=a.act,
        CLAMPS=a.clamps,
        IS_FOLDED=a.is_folded,
        UNIT=unit,
        PACK=pack,
        CHANNELS=width,
        COLUMNS=BLOCK // width,
    )
    return (
        result if wanted[0] else None,
        None if sums is None else (sums.sum(0) if blocks > 1 else sums).type_as(source),
        bend,
    )


def fused_activate(x: Tensor, b: Tensor | None, a: Activation) -> Tensor:
    """The activation of `x` plus a bias."""
    return given(fused_map(x, b, None, None, (True, False), a)[0])


def fused_gate(v: Tensor, source: Tensor, a: Activation) -> Tensor:
    """`v` times the slope."""
    return given(fused_map(source, None, v, None, (True, False), a)[0])


def fused_gate_grads(
    grad: Tensor, v: Tensor, source: Tensor, want_v: bool, a: Activation
) -> tuple[Tensor | None, Tensor | None]:
    """The gradients of `gate` for a smooth activation."""
    dv, _, bend = fused_map(source, None, grad, v, (want_v, False), a)
    return dv, bend


def tiny_call(call: dict[str, Any]) -> dict[str, Any]:
    """The arguments to replace in a call for its check. Each axis keeps its size's last bits."""
    a: Activation = call["a"]
    tiny: dict[str, Any] = {
        "a": replace(a, alpha=math.copysign(0.3, a.alpha), gain=1.1, clamp=0.75)
    }
    tiny |= {"clamping": clamp_alone(tiny["a"])} if "clamping" in call else {}
    tensors = {name: each for name, each in call.items() if isinstance(each, Tensor)}
    sizes = next(iter(tensors.values())).shape
    most = [MOST_CHANNELS if axis in (a.axis, 1) else PACK for axis in range(len(sizes))]
    shape = [min(size, limit + size % PACK) for size, limit in zip(sizes, most)]
    for name, each in tensors.items():
        tiny[name] = _triton.tiny_like(each, [shape[a.axis]] if name == "b" else shape)
    return tiny
