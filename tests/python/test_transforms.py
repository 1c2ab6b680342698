"""`torch.func`, forward mode and batched gradients."""

import pytest
import torch
from torch.autograd import forward_ad
from torch.func import functionalize, grad, hessian, jacfwd, jacrev, jvp, vjp, vmap
from torch.nn import functional

import styleganfix
from support.calls import arguments, every_op
from support.probe import kernels


def scalar(op):
    return lambda *args: op(*args).sin().sum()


def along(function):
    """The derivative in a direction that depends on the arguments too."""
    return lambda *args: jvp(function, args, tuple(each.cos() for each in args))[1]


def slope(function):
    def norm(*args):
        return sum(each.square().sum() for each in grad(function, tuple(range(len(args))))(*args))

    return norm


def batched(function, which):
    def call(*args):
        dims = tuple(1 if i in which else None for i in range(len(args)))
        stacked = [torch.stack([x, x / 2, -x], 1) if i in which else x for i, x in enumerate(args)]
        return vmap(function, dims)(*stacked)

    return call


NESTINGS = {
    "grad": slope,
    "grad grad grad": lambda f: slope(slope(slope(f))),
    "jvp": along,
    "jvp jvp": lambda f: along(along(f)),
    "jvp jvp jvp": lambda f: along(along(along(f))),
    "jvp grad": lambda f: along(slope(f)),
    "grad jvp": lambda f: slope(along(f)),
    "jvp jvp grad": lambda f: along(along(slope(f))),
    "vmap first": lambda f: batched(f, [0]),
    "vmap second": lambda f: batched(f, [1]),
    "vmap grad": lambda f: batched(slope(f), [0]),
    "vmap grad grad": lambda f: batched(slope(slope(f)), [0, 1]),
    "vmap jvp": lambda f: batched(along(f), [1]),
    "grad vmap": lambda f: slope(lambda *args: batched(f, [0, 1])(*args).sum()),
    "jvp vmap": lambda f: along(batched(f, [0])),
    "vjp": lambda f: lambda *args: vjp(slope(f), *args)[1](args[0].new_ones(())),
    "hessian": lambda f: hessian(f, (0, 1)),
    "jacrev jacrev": lambda f: jacrev(jacrev(f, 0), 1),
    "jacfwd jacfwd": lambda f: jacfwd(jacfwd(f, 1), (0, 1)),
    "jacrev jacfwd": lambda f: jacrev(jacfwd(f, 1), 1),
    "functionalize": functionalize,
}


@every_op
@pytest.mark.parametrize("nesting", NESTINGS.values(), ids=NESTINGS)
def test_nesting_matches_the_formula(request, ours, formula, shapes, nesting):
    if torch.__version__ < "2.5" and request.node.callspec.id == "grad vmap-filtered":
        pytest.skip("this torch cannot batch the absent gradient of a second result")
    args = [each.detach() for each in arguments(shapes)]
    torch.testing.assert_close(nesting(scalar(ours))(*args), nesting(scalar(formula))(*args))


@pytest.mark.parametrize("name", ["grad grad grad", "jvp grad", "vmap grad grad", "hessian"])
@pytest.mark.parametrize(
    ("shape", "groups"),
    [((2, 2, 3, 3), 1), ((2, 2, 1, 1), 1), ((2, 1, 2, 2), 2), ((2, 2, 2, 2), 1)],
)
def test_rows_work_under_transforms(name, shape, groups):
    args = torch.randn(2, 2, 4, 4) / 2, torch.randn(shape) / 2
    with kernels("depthwise"):
        found, expected = (
            NESTINGS[name](scalar(lambda x, w, ops=ops: ops.conv2d(x, w, groups=groups)))(*args)
            for ops in (styleganfix, functional)
        )
    torch.testing.assert_close(found, expected, rtol=1e-3, atol=1e-4)


@every_op
def test_dual_tensors_for_each_argument_alone(ours, formula, shapes):
    args = [each.detach() for each in arguments(shapes)]
    for i, x in enumerate(args):
        with forward_ad.dual_level(), torch.no_grad():
            duals = [*args[:i], forward_ad.make_dual(x, x.cos()), *args[i + 1 :]]
            torch.testing.assert_close(
                *(forward_ad.unpack_dual(f(*duals)).tangent for f in (ours, formula))
            )


@every_op
def test_torchs_own_gradient_checks(ours, formula, shapes):
    args = arguments(shapes)
    options = {"check_batched_grad": True, "fast_mode": True}
    assert torch.autograd.gradcheck(ours, args, check_forward_ad=True, **options)
    assert torch.autograd.gradgradcheck(ours, args, check_fwd_over_rev=True, **options)


@every_op
def test_a_vectorised_jacobian_keeps_its_graph(ours, formula, shapes):
    args = tuple(arguments(shapes))

    def through_jacobian(op):
        parts = torch.autograd.functional.jacobian(
            lambda *a: op(*a).sin(), args, True, vectorize=True
        )
        return torch.autograd.grad(sum(part.square().sum() for part in parts), args)

    torch.testing.assert_close(through_jacobian(ours), through_jacobian(formula))


@pytest.mark.parametrize("mode", ["bilinear", "bicubic", "nearest"])
@pytest.mark.parametrize("padding", ["border", "reflection"])
def test_forward_and_reverse_mode_agree_in_every_sampler_mode(mode, padding):
    args = [each.detach() for each in arguments([(1, 2, 4, 4), (1, 2, 2, 2)])]
    f = scalar(lambda x, grid: styleganfix.grid_sample(x, grid, mode, padding))
    torch.testing.assert_close(*(d(d(f, (0, 1)), (0, 1))(*args) for d in (jacfwd, jacrev)))
