"""A primitive's plan, and the graph node that carries it out. R/autograd.R is its twin."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import torch
from torch import Tensor, is_autocast_enabled, is_grad_enabled
from torch.autograd import Function

from . import private, switch
from .kernels import is_tracked, is_watched
from .plans import planned

Kernel: TypeAlias = Callable[..., Any]
# A layer with fewer results than this takes about as long as its call.
_SMALL = 65536


@dataclass(slots=True, eq=False)
class Plan:
    """All that is decided for the calls of a primitive that have one signature.

    `run` takes the tensors and the plan. `known` is the settings and then the facts. `pick` takes
    what to save from the tensors, the outputs and a last None.
    """

    primitive: "Primitive"
    run: Kernel
    kernel: Kernel
    settings: tuple[Any, ...]
    autocast_type: str | None
    known: tuple[Any, ...] = ()
    skipped: Sequence[int] = ()
    weight: int | None = None
    pick: Callable[[tuple[Any, ...]], tuple[Any, ...]] = tuple
    has_tangents: bool = False


@dataclass(eq=False)
class Primitive:
    """A primitive of the spec. A call gives its `count` tensors, and then its settings.

    Each `choose` function gives a kernel, or None. `saved` has the place of each tensor or output
    that rules read, with the places of the tensors whose gradients read it. `weight` has the
    place of the tensor that a block skips, and that of the flag which says when.
    """

    name: str
    count: int
    choose: Kernel
    grads: Kernel
    tangents: Sequence[Kernel | None]
    saved: dict[int, list[int]]
    choose_node: Kernel | None = None
    choose_joint: Kernel | None = None
    facts: Kernel | None = None
    skips: Kernel | None = None
    weight: tuple[int, int] | None = None
    keeps: bool = False
    fills_zeros: bool = False

    def __post_init__(self) -> None:
        self.make_plan = self._make_plan
        # `torch.func` needs the second form, for which torch inspects a signature on every call.
        self.node = _node(self.name, forward=_forward)
        self.transformed = _node(self.name, forward=_forward_alone, setup_context=_setup_context)
        self.transformed.generate_vmap_rule = True

    def __call__(self, *args: Any) -> Tensor:
        plan: Plan = planned(self.make_plan, self.count, args)
        output = plan.run(*args[: self.count], plan)
        result: Tensor = output[0] if self.keeps else output
        return result

    def _make_plan(self, *args: Any) -> Plan:
        tensors, settings = args[: self.count], args[self.count :]
        device = tensors[0].device.type
        autocast_type = device if torch.amp.is_autocast_available(device) else None
        plan = Plan(self, _compute, self.choose(*args), settings, autocast_type)
        has_node = is_tracked(*tensors)
        recorded = has_node and self.choose_node and self.choose_node(*args)
        # `is_grads_batched` would drop our node, so torch records the portable kernel instead.
        if any(x is not None and private.is_legacy_batched(x) for x in tensors):
            recorded = plan.kernel
        if recorded:
            plan.run = lambda *given: _without_autocast(plan, recorded, *given[:-1], *settings)
        if recorded or not has_node:
            return plan

        is_transformed = private.is_in_transform()
        # `Function.apply` only adds its work for `torch.func` to that of its base class.
        is_wrapped = any(x is not None and private.is_wrapped(x) for x in tensors)
        eager: Any = self.node if is_wrapped else super(Function, self.node)
        plan.run = (self.transformed if is_transformed else eager).apply
        plan.known = (*settings, *(self.facts(*args) if self.facts else ()))
        plan.skipped = [i for i, skip in enumerate(self.skips(*args)) if skip] if self.skips else []
        plan.has_tangents = is_transformed or private.is_in_forward_mode()
        # A transform would turn a gradient that is absent into zeros.
        if self.weight and args[self.weight[1]] and not is_transformed:
            plan.weight = self.weight[0]
        needs = {i for i, x in enumerate(tensors) if x is not None and x.requires_grad}
        needs -= {*plan.skipped}
        # `vmap` has one record of batch axes for both modes, so both must save the same tensors.
        places = [i if is_transformed or needs & {*by} else -1 for i, by in self.saved.items()]
        # A slice gives a tuple where one place or none would not.
        few = slice(places[0], places[0] + 1 or None) if places else slice(0)
        plan.pick = operator.itemgetter(*places) if len(places) > 1 else operator.itemgetter(few)
        return plan


def _node(name: str, **methods: Kernel) -> Any:
    methods |= {"backward": _backward, "jvp": _jvp}
    return type(name, (Function,), {key: staticmethod(each) for key, each in methods.items()})


def _without_autocast(plan: Plan, function: Kernel, *args: Any) -> Any:
    """Run in the dtypes that are given, even in a backward pass under autocast."""
    if plan.autocast_type and is_autocast_enabled(plan.autocast_type):
        with torch.autocast(plan.autocast_type, enabled=False):
            return function(*args)
    return function(*args)


def _compute(*inputs: Any) -> Any:
    """Run a plan's kernel. Torch would forbid in-place edits of an output that is a view."""
    plan = inputs[-1]
    if plan.autocast_type and is_autocast_enabled(plan.autocast_type):
        return _without_autocast(plan, _compute, *inputs)
    output = plan.kernel(*inputs[:-1], *plan.settings)
    return (output[0].detach(), output[1]) if plan.primitive.keeps else output.detach()


def _forward(ctx: Any, *inputs: Any) -> Any:
    output = _compute(*inputs)
    _setup_context(ctx, inputs, output)
    return output


def _forward_alone(*inputs: Any) -> Any:
    """A transform has unwrapped the tensors, which then have a plan of their own."""
    *tensors, outer = inputs
    primitive = outer.primitive
    plan = planned(primitive.make_plan, primitive.count, (*tensors, *outer.settings))
    return _compute(*tensors, plan)


def _setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
    ctx.plan = plan = inputs[-1]
    primitive = plan.primitive
    values = (*inputs[:-1], *(output if primitive.keeps else (output,)), None)
    ctx.set_materialize_grads(primitive.fills_zeros)
    ctx.save_for_backward(*plan.pick(values))
    if plan.has_tangents:
        ctx.save_for_forward(*[values[i] for i in primitive.saved])


def _backward(ctx: Any, grad: Tensor | None, *_: Any) -> tuple[Tensor | None, ...]:
    plan: Plan = ctx.plan
    primitive = plan.primitive
    if grad is None:
        return (None,) * (primitive.count + 1)
    if plan.autocast_type and is_autocast_enabled(plan.autocast_type):
        with torch.autocast(plan.autocast_type, enabled=False):
            return _backward(ctx, grad)
    wants = list(ctx.needs_input_grad[: primitive.count])
    is_plain_pass = torch.compiler.is_compiling() or private.uses_every_gradient()
    is_in_block = plan.weight is not None and switch.weight_gradients_disabled()
    if not is_plain_pass and sum(wants) > 1:
        is_small = grad.numel() < _SMALL and not is_in_block
        wants = private.used_gradients(ctx, wants, plan.weight if is_small else None)
    for i in plan.skipped:
        wants[i] = False
    weight = plan.weight if is_in_block else None
    if weight is not None and is_plain_pass:
        wants[weight] = False

    saved = ctx.saved_tensors
    args = (grad, *saved, *plan.known, *wants)
    rules = primitive.grads
    if primitive.choose_joint and not is_grad_enabled() and not is_watched(grad, *saved):
        rules = planned(primitive.choose_joint, 1 + len(saved), args) or rules
    grads: list[Any] = [*rules(*args), None]
    if weight is not None and wants[weight]:
        grads[weight] = switch.unless_withheld(ctx.next_functions[weight][0], grads[weight])
    return tuple(grads)


def _jvp(ctx: Any, *tangents: Tensor | None) -> Any:
    plan: Plan = ctx.plan
    # Torch turns forward mode off here, which would give an outer `jvp` silent zeros.
    with private.forward_mode(True):
        saved = [x if x is None else private.primal(x) for x in ctx.saved_tensors]
        terms = [
            rule(tangent, *saved, *plan.known)
            for rule, tangent in zip(plan.primitive.tangents, tangents)
            if rule and tangent is not None
        ]
        total = sum(terms[1:], terms[0])
    return (total, None) if plan.primitive.keeps else total
