"""Hooks by which our nodes take over from stock's, once a backward pass builds a graph.

A plain pass thus runs no Python beyond one test, and every higher order is still ours to get right.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor

from . import private
from .autograd import without_autocast
from .notes import note

# Takes the incoming gradient, stock's results, which are wanted, a reader of saved tensors and
# the settings. It gives the gradients as results of our nodes.
TakeOver = Callable[..., Sequence[Any]]


_JOB = "styleganfix.hand_over"


def hand_over(result: Tensor, order: int, take_over: TakeOver, *settings: Any) -> Tensor:
    """Take over from the node that made `result` when a derivative of order 1 or 2 gets a graph."""
    note("job", job := (order, take_over, settings))
    leave_job(result, job)
    return result


def leave_job(result: Tensor, job: tuple[Any, ...]) -> None:
    node: Any = result.grad_fn
    if node is not None:
        node.metadata[_JOB] = job
        _look_for_job(node)


@private.shared_prehook
def _look_for_job(grad: Tensor | None) -> None:
    if torch.is_grad_enabled():
        node = private.current_node()
        if job := node.metadata.pop(_JOB, None):
            node.register_hook(partial(_do_job, *job))


def _do_job(
    order: int, take_over: TakeOver, settings: Any, grads: Sequence[Any], incoming: Sequence[Any]
) -> Any:
    if not torch.is_grad_enabled() or incoming[0] is None:
        return None
    if order == 1:
        return _first_order(grads, incoming[0], take_over, settings)
    for node in {each.grad_fn for each in grads if each is not None} - {None}:
        node.register_hook(partial(_second_order, take_over=take_over, settings=settings))
    return None


def _first_order(grads: Sequence[Any], grad: Tensor, take_over: TakeOver, settings: Any) -> Any:
    saved = private.saved_by_current_node
    wanted = [each is not None for each in grads]
    ours = without_autocast(take_over, grad, grads, wanted, saved, *settings)
    return tuple(ours[: len(grads)])


def _second_order(
    grads: Sequence[Any], incoming: Sequence[Any], take_over: TakeOver, settings: Any
) -> Any:
    """Work the first gradients out again on our nodes, and differentiate those."""
    if not torch.is_grad_enabled():
        return None
    # Views keep each derivative partial, where one of these tensors was computed from another.
    views: dict[str, Tensor] = {}

    def saved(name: str) -> Tensor:
        return views.setdefault(name, private.saved_by_current_node(name)[...])

    wanted = [each is not None for each in incoming]
    nothing = [None] * len(incoming)
    firsts = without_autocast(take_over, saved("grad_output"), nothing, wanted, saved, *settings)
    pairs = [(y, seed) for y, seed in zip(firsts, incoming) if y is not None and y.requires_grad]
    used = [each is not None for each in grads]
    inputs = [view for view, is_used in zip(views.values(), used) if is_used]
    if not pairs or not inputs:
        return None
    outputs, seeds = zip(*pairs)
    found = iter(torch.autograd.grad(outputs, inputs, seeds, create_graph=True, allow_unused=True))
    return tuple(next(found) if is_used else None for is_used in used)
