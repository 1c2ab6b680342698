"""`torch.func`, forward mode and batched gradients on the shared cases.

Each is compared with loops and plain reverse mode, which test_cases.py compares with the oracle.
"""

import pytest
import torch
from torch.autograd import forward_ad
from torch.func import functionalize, grad, hessian, jacfwd, jacrev, jvp, vjp, vmap
from torch.nn import functional

import styleganfix
from reference import data, oracle
from support.probe import as_function, each_of, gradients, kernels


def scalar(op):
    return lambda *args: (op(*args) / 8).sin().sum()


def tracked(args):
    return [each.clone().requires_grad_() for each in args]


class Transforms:
    """Each takes a function that gives a number, and gives another."""

    def slopes(self, f, args):
        return grad(f, tuple(range(len(args))))(*args)

    def change(self, f, args, steps):
        return jvp(f, args, steps)[1]

    def each(self, f, args, dims):
        return vmap(f, dims)(*args)

    def grad(self, f):
        return lambda *args: sum((each / 8).sin().sum() for each in self.slopes(f, args))

    def jvp(self, f):
        """The direction depends on the arguments too."""
        return lambda *args: self.change(f, args, tuple(each.atan().cos() for each in args))

    def vmap(self, f, which):
        def batched(*args):
            dims = tuple(-1 if i in which(len(args)) else None for i in range(len(args)))
            stacked = [torch.stack([x, x / 2], -1) if d else x for x, d in zip(args, dims)]
            first, second = self.each(f, stacked, dims)
            return first - second / 2

        return batched

    def nested(self, nesting, f):
        for word in reversed(nesting.split()):
            f = self.vmap(f, BATCHED[word]) if word in BATCHED else getattr(self, word)(f)
        return f


class Plain(Transforms):
    def slopes(self, f, args):
        args = [each if each.requires_grad else each.clone().requires_grad_() for each in args]
        return gradients(f(*args), args, create_graph=True)

    def change(self, f, args, steps):
        return sum((slope * step).sum() for slope, step in zip(self.slopes(f, args), steps))

    def each(self, f, args, dims):
        return [f(*(x[..., i] if d else x for x, d in zip(args, dims))) for i in range(2)]


SMOOTH = {name: case for name, case in data.CASES.items() if oracle.is_smooth(case)}
BATCHED = {"vmap": range, "vmap_first": lambda n: [0], "vmap_others": lambda n: range(1, n) or [0]}
NESTINGS = [
    *("grad grad grad", "jvp jvp jvp", "grad jvp", "jvp jvp grad"),
    *("vmap grad grad", "vmap_others jvp", "grad vmap", "jvp vmap_first"),
]
JACOBIANS = {
    "hessian": hessian,
    "jacrev jacrev": lambda f, at: jacrev(jacrev(f, at), at),
    "jacfwd jacfwd": lambda f, at: jacfwd(jacfwd(f, at), at),
    "jacrev jacfwd": lambda f, at: jacrev(jacfwd(f, at), at),
}


def assert_as_plain(nesting, case):
    op, args = as_function(case)
    found, expected = (kit.nested(nesting, scalar(op))(*args) for kit in (Transforms(), Plain()))
    torch.testing.assert_close(found, torch.as_tensor(expected).detach().double(), msg=nesting)


@each_of(data.CASES)
def test_forward_mode_through_two_gradients(case):
    """This reaches the tangent rules of the primitives that only a gradient calls."""
    op, args = as_function(case)
    f = Plain().nested("grad grad", scalar(op))
    steps = [torch.randn_like(x) for x in args]
    expected = Plain().change(f, args, steps)
    # No kernel hands a portable call to PyTorch's own graph node.
    with kernels("portable"), forward_ad.dual_level():
        found = forward_ad.unpack_dual(f(*map(forward_ad.make_dual, tracked(args), steps)))
    torch.testing.assert_close(0 * expected if found.tangent is None else found.tangent, expected)


@each_of(data.CASES)
def test_forward_mode_in_each_argument_alone(case):
    op, args = as_function(case)
    for i, slope in enumerate(Plain().slopes(scalar(op), args)):
        step = torch.randn_like(args[i])
        with forward_ad.dual_level(), torch.no_grad():
            y = scalar(op)(*args[:i], forward_ad.make_dual(args[i], step), *args[i + 1 :])
            found = forward_ad.unpack_dual(y).tangent
        torch.testing.assert_close(0 * y if found is None else found, (slope * step).sum())


@each_of(data.CASES)
def test_vmap_of_a_gradient(case):
    assert_as_plain("vmap_first grad", case)
    assert_as_plain("vmap_others grad", case)


@each_of(data.TYPICAL)
@pytest.mark.parametrize("nesting", NESTINGS)
def test_nested_transforms(case, nesting):
    if torch.__version__ < "2.5" and (nesting, case["op"]) == ("grad vmap", "filtered"):
        pytest.skip("this torch cannot batch the absent gradient of a second result")
    assert_as_plain(nesting, case)


@each_of(data.EXAMPLES)
def test_second_derivative_matrices(case):
    """They are taken along two directions for each tensor."""
    op, args = as_function(case)
    steps = [torch.randn(*x.shape, 2, dtype=x.dtype) for x in args]

    def f(moves):
        return scalar(op)(*(x + step @ move for x, step, move in zip(args, steps, moves)))

    start = torch.zeros(len(args), 2, dtype=torch.float64)
    expected = torch.autograd.functional.hessian(f, start)
    for name, transform in JACOBIANS.items():
        torch.testing.assert_close(transform(f, 0)(start), expected, msg=name)


@each_of(data.TYPICAL)
def test_vjp_and_functionalize(case):
    op, args = as_function(case)
    found = vjp(Transforms().grad(scalar(op)), *args)[1](args[0].new_ones(()))
    torch.testing.assert_close(found, Plain().slopes(Plain().grad(scalar(op)), args))
    torch.testing.assert_close(functionalize(op)(*args), op(*args))


@each_of(data.covering(data.function_of, data.choices_in, among=SMOOTH))
def test_torchs_own_gradient_checks(case):
    op, args = as_function(case)
    options = {"check_batched_grad": True, "fast_mode": True}
    assert torch.autograd.gradcheck(op, tracked(args), check_forward_ad=True, **options)
    assert torch.autograd.gradgradcheck(op, tracked(args), check_fwd_over_rev=True, **options)


@each_of(data.TYPICAL)
def test_a_vectorised_jacobian_keeps_its_graph(case):
    op, args = as_function(case)
    args = tuple(tracked(args))

    def two_numbers(*xs):
        y = op(*xs) / 8
        return torch.stack([y.sin().sum(), y.cos().sum()])

    def through_jacobian(vectorize):
        parts = torch.autograd.functional.jacobian(two_numbers, args, True, vectorize=vectorize)
        return gradients(sum(part.square().sum() for part in parts), args, False)

    torch.testing.assert_close(through_jacobian(True), through_jacobian(False))


@pytest.mark.parametrize("name", ["grad grad grad", "jvp grad", "vmap grad grad", "vmap jvp"])
@pytest.mark.parametrize(
    ("shape", "groups"),
    [((2, 2, 3, 3), 1), ((2, 2, 1, 1), 1), ((2, 1, 2, 2), 2), ((2, 2, 2, 2), 1)],
)
def test_kernels_work_under_transforms(name, shape, groups):
    args = torch.randn(2, 2, 4, 4) / 2, torch.randn(shape) / 2
    with kernels("depthwise"):
        found, expected = (
            Transforms().nested(
                name, scalar(lambda x, w, ops=ops: ops.conv2d(x, w, groups=groups))
            )(*args)
            for ops in (styleganfix, functional)
        )
    torch.testing.assert_close(found, expected, rtol=1e-3, atol=1e-4)
