"""Formulas that between them use every word and form of the spec language.

`x` and `y` are float64 tensors of shape (2, 3), and `i` holds positions along their last axis.
"""

IMAGE = "x.reshape([1, 1, 2, 3])"
GRID = "(y / 3).reshape([1, 1, 3, 2])"
FILTER = "y.reshape([3, 1, 1, 2])"
SETTINGS = "[1, 1], [0, 1], [1, 1], False, [0, 0], 1"
VOLUME = "x.reshape([1, 1, 1, 2, 3]), (y / 3).reshape([1, 1, 1, 2, 3])"

UNARY = "abs cos exp expm1 floor log log1p reciprocal round rsqrt sign sin sqrt square".split()
WIDE = "dtype=torch.float64"

# These are printed both ways.
ANYWHERE = [
    f"({', '.join(f'torch.{name}(x.abs())' for name in UNARY)})",
    f"({', '.join(f'x.abs().{name}()' for name in UNARY)})",
    "(math.gcd(4, -6), math.ceil(1.5), math.floor(-1.5), math.pi)",
    "(math.exp(0.5), math.log(3.0), math.sin(1.0), math.cos(1))",
    "(torch.sigmoid(x), torch.tanh(x), torch.ones_like(x), torch.full_like(x, 0.1), x.clone())",
    "(torch.sinc(x), torch.special.i0(x), torch.special.bessel_j1(x))",
    "(torch.maximum(x, y), torch.minimum(x, y), torch.outer(x.sum(0), y.sum(1)))",
    "(torch.matmul(x, y.transpose(0, 1)), x.matmul(y.permute([1, 0])), x @ y.transpose(-1, 0))",
    "torch.bmm(x.unsqueeze(2), y.unsqueeze(1))",
    "(torch.cat([x, y]), torch.cat([x, y], dim=-1), torch.stack([x, y], 1), x.unbind(1))",
    "(torch.where(x.lt(y), x, y), torch.where(x.gt(0), 0.1, y), torch.where(i.eq(0), i, 7))",
    "(x.ne(0.5), x.ge(-0.3), x.le(y).logical_not(), x.pow(2), x.abs() ** 0.3, i**2, 1 - i * 2)",
    "(x.clamp(-0.1, 0.3), x.clamp(min=0.1), x.clamp(max=0), x.clamp(None, 0.1), i.clamp(1, 2))",
    "(x.sum(), x.mean(), x.sum(0, keepdim=True), x.mean([0, 1], True), x.mean(dim=-1))",
    "(x.amax(0), x.amin([1], keepdim=True), x.cumsum(1), x.repeat([2, 1]))",
    "(x.flatten(), x.unsqueeze(0).flatten(1), x.unflatten(-1, [1, 3]), x.unflatten(0, [-1, 1]))",
    "(x.narrow(1, 1, 2), x.narrow(-1, -2, 1), x.select(0, 1), x.select(1, -1))",
    "(x.gather(1, i), x.index_select(1, i.select(0, 1)))",
    "(x.new_zeros([2]), x.new_full([1, 2], 0.1), x.new_zeros([], dtype=torch.int64))",
    "(x.long(), i.double(), i.to(x.dtype), x.to(torch.float16), x.to(dtype=torch.float32))",
    f"i.to(device=x.device, {WIDE})",
    f"(torch.zeros([2]), torch.ones([1, 2], {WIDE}), torch.full([2], 0.1, {WIDE}), torch.eye(2))",
    f"(torch.arange(3), torch.arange(5, 0, -2, {WIDE}), torch.arange(0))",
    f"(torch.linspace(0.1, 1, 3, {WIDE}), torch.randn([2, 1], {WIDE}).abs() * 0.0)",
]

# These are printed as R.
OUTSIDE_KERNELS = [
    *ANYWHERE,
    "[2 * 3 % 4, -7 // 2, -7 % 3, 9 - (3 - 1), 8 // 2 * 3, abs(-3), sum([1, 2]), len([4])]",
    "[7 / 2, -(2.0**2), (-2.0) ** 2, float(3), math.sqrt(2.0), math.log2(8.0)]",
    "[min(1, 2), max([1, 5, 2]), math.prod([2, 3]), round(2.5), round(3.5), math.floor(-0.5)]",
    "(range(3), range(1, 3), range(3, 1), range(5, 0, -2), [*range(2), 7], [1, 2] * 2)",
    "([4, 5, 6][-1], [4, 5, 6][1:], [4, 5, 6][:-1], [4, 5, 6][2:1], [4, 5][::-1])",
    "([max(a, b) - 1 for a, b in zip([1, 5], [3, 2])], [0 for _ in range(2)], [4, 5].index(5))",
    "(all(n > 1 for n in [1, 2]), any(n > 1 for n in [1, 2]), all(n > 1 for n in range(0)))",
    "(not 1 > 2 or 1 > 2, 2 not in [1], 'a' if x is None else 'b')",
    "(0.1 + x, 0.1 - x, 0.1 * x, 0.1 / y, x / 0.1, -x * y)",
    "(x.shape, x.ndim, x.is_cpu, x.numel(), x.stride(0), x.stride(-1), x.element_size())",
    "(x.abs(), x.cos(), x.exp(), x.sin(), x.sigmoid(), x.detach(), x.contiguous())",
    "(x.sum(1), x.sum([0, -1]), x.flip([0]), x.unsqueeze(0).squeeze(0), x.unsqueeze(-1))",
    "(x.movedim(0, -1), x.reshape([3, -1]), x.expand([2, -1, -1]), x.float(), i.type_as(x))",
    "(x.le(0.5), (x * 1).add_(0.1), x.addcmul(x, y), (x * 1).mul_(y))",
    "(torch.real(torch.complex(x, y)), torch.imag(torch.complex(x, y)), given(x))",
    "(torch.nn.functional.elu(x), torch.nn.functional.selu(x), torch.nn.functional.silu(x))",
    "(torch.nn.functional.softplus(x, 1.0, 2.0), x.relu(), x.tanh())",
    "torch.nn.functional.pad(x, [1, -1, 0, 2])",
    "[is_tensor(x), is_tensor(1), is_text('a'), is_text(1), is_flag(True), is_flag(1)]",
    "[is_number(0.5), is_number(True), is_whole(2.0), is_whole(2.5), to_flag(True)]",
    "[are_whole([1, 2]), are_whole([1.5]), are_pairs([[1, 2], [3, 4]]), are_pairs(1)]",
    "(to_int(2.0), to_float(2), to_ints(3), to_ints([1, 2]), to_pairs([[1, 2], [3, 4]]))",
    "[describe(None), describe([1, 2]), describe('a'), describe(x), dtype_of(x), device_of(x)]",
    "[is_autocasting(x), is_deterministic(), is_plain(x), is_watched(x), is_tracked(x)]",
    "reads_half(x, x)",
    f"torch.tensor([0.1, 0.2], {WIDE}, device=x.device)",
    "torch.nn.functional.linear(x, y)",
    "(torch.nn.functional.leaky_relu(x, 0.1), torch.nn.functional.hardtanh(x, -0.3, 0.7))",
    "(torch.zeros_like(x), is_flag(has_slow_nodes()))",
    "(surely(1 < 2), surely(2 < 1), is_exporting(), is_jit_tracing())",
    "(fixed(3), to_tensor([1.5, 2.0]), to_tensor(i), to_device(x, 'cpu'), device_name('cpu'))",
    "(kernel_choice(x), node_choice(), autocast(x))",
    "(autocast_wide(x, y), needs_our_node(x), has_x86_onednn())",
    "refuse('`x` has ', [2], ' and ', 2.5, '.')",
    f"stock_conv({IMAGE}, {FILTER}, None, {SETTINGS})",
    f"stock_grid_sample({IMAGE}, {GRID}, 'bicubic', 'border', True)",
    # Each language has its own answer to these.
    "(thread_count() > 0, torch.nn.functional.relu(x * 1, True))",
    "(first_axis() in [0, 1], joint_choice(x) in ['auto', 'portable'])",
]

# These are printed as TorchScript.
IN_KERNELS = [
    *ANYWHERE,
    "([2 * 3 % 4, -7 // 2, -7 % 3, math.prod([2, 3]), *range(1, 3)], math.sqrt(2.0), 7 / 2)",
    "(x.floor(), x.round(), x.sign(), x.tanh(), x.expm1(), y.abs().log1p(), x.nan_to_num(0.0))",
    "(x.int(), x.long(), i.double(), x.isfinite(), x.eq(y), x.gt(y), x.lt(y).logical_not())",
    "(x.clamp(0, 1), x.fmod(0.7), x.pow(2), x.div(y), x.cumsum(1), x.argsort(stable=True))",
    "(x.narrow(1, 1, 2), x.select(0, 1), x.transpose(0, 1), x.unfold(1, 2, 1), x.view([-1]))",
    "(x.split(2, 1), x.unbind(0), x.repeat([2, 1]), x.take(i), x.gather(1, i), x.equal(y))",
    "(x.scatter_add(1, i, y), (x * 1).scatter_add_(1, i, y), i.view([-1]).bincount())",
    "((x * 1).add_(y), (x * 1).addcmul_(x, y), (x * 1).clamp_(0, 1), (x * 1).exp_())",
    "(x.char(), x.flatten(0, 1), x.unflatten(1, [3, 1]), torch.addcmul(x, x, y), math.gcd(4, 6))",
    "(x.new_empty([2]).zero_(), x.new_full([1], 0.5), x.new_zeros([2]), bool(x.lt(y).all()))",
    "(torch.empty_like(x).copy_(y), (x * 1).masked_fill_(x.lt(y), 0.0), torch.ones_like(x))",
    "(torch.arange(1, 4, dtype=x.dtype, device=x.device), torch.full_like(x, 2.0))",
    "(torch.add(x, y, alpha=2.0), torch.mul(x, y), torch.div(x, y), torch.minimum(x, y))",
    "(torch.cat([x, y], 1), torch.stack([x, y]), torch.where(x.lt(y), x, 0.0), torch.tanh(x))",
    "(torch.zeros_like(x), torch.clamp_min(x, 0.0), torch.sigmoid(x))",
    "(i.char().bitwise_and(3), i.char().bitwise_right_shift(1))",
    "torch.channel_shuffle(x.reshape([1, 6, 1, 1]), 2)",
    "torch.embedding_bag(x.transpose(0, 1), i.view([-1]), torch.arange(0, 6, 2))[0]",
    f"torch.convolution({IMAGE}, {FILTER}, None, {SETTINGS})",
    f"convolution_backward(x.new_full([1, 3, 2, 4], 1.0), {IMAGE}, {FILTER}, [3], {SETTINGS},"
    " [True, True, True])",
    f"torch.grid_sampler({IMAGE}, {GRID}, 0, 1, False)",
    f"grid_sampler_2d_backward(x.new_full([1, 1, 1, 3], 1.0), {IMAGE}, {GRID}, 0, 0, False,"
    " [True, True])",
    f"grid_sampler_3d_backward(x.new_full([1, 1, 1, 1, 2], 1.0), {VOLUME}, 0, 0, False,"
    " [True, True])",
    "((x * 1).expm1_(), torch.nan_to_num(x, 1.0), torch.linalg.vector_norm(x))",
    "(aten.elu(x), aten.leaky_relu(x, 0.2), aten.silu(x), aten.softplus(x))",
    "(aten.elu_backward(y, 1.0, 1.0, 1.0, False, x), aten.hardtanh_backward(y, x, -1.0, 1.0))",
    "(aten.leaky_relu_backward(y, x, 0.2, False), aten.threshold_backward(y, x, 0.0))",
    "(aten.sigmoid_backward(y, x), aten.silu_backward(y, x), aten.tanh_backward(y, x))",
]

# Names and statements that a printer could get wrong. It is printed both ways.
STATEMENTS = '''
@dataclass(slots=True, eq=False)
class Pair:
    """A record."""

    first: int
    rest: Ints


def wanted(n: int) -> tuple[int, int]:
    """A helper that has the name of one in R's runtime."""
    return n + 1, n + 2


def statements(x: Tensor, y: Tensor, i: Tensor) -> Any:
    """Variables that have the names of the printer's own, and of R's functions and keywords."""
    parts = 10
    c, next = wanted(parts)
    found: list[int] = []
    for _ in range(1, 3):
        found.append(parts + c)
    for at, list_ in zip([1, 2], [3, 4]):
        if at > 1:
            found[-1] = found[0] * list_
        elif at < 0:
            found.append(0)
        else:
            found.append(next)
    pair = replace(Pair(first=1, rest=found), first=parts)
    rows, columns = x.shape
    return [pair.first, *pair.rest, rows, columns]
'''
