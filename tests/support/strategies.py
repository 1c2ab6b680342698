"""Draws shared cases at random."""

from hypothesis import HealthCheck, assume, settings
from hypothesis import strategies as st

from reference import convolution, data

dtypes = st.sampled_from(["float32", "float32", "float64", "float16", "bfloat16"])
layouts = st.sampled_from([None, None, "channels_last", "gapped"])


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def tensor(draw, shape, **more):
    layout = draw(layouts) if len(shape) > 2 else None
    return {"shape": shape, **more} | ({"layout": layout} if layout else {})


@st.composite
def convolutions(draw):
    rank = draw(st.sampled_from([1, 2, 2, 2, 3]))

    def each_axis(low, high):
        return draw(st.lists(st.integers(low, high), min_size=rank, max_size=rank))

    batch, groups, depth, filters = (draw(st.integers(1, 3)) for _ in range(4))
    kernel, stride, dilation = each_axis(1, 3), each_axis(1, 3), each_axis(1, 2)
    # Make the geometries that have routes of their own common.
    if shaped := draw(st.sampled_from([0, 0, 0, 1, 3])):
        kernel, stride, dilation = [shaped] * rank, [1] * rank, [1] * rank
    pairs = [list(pair) for pair in zip(each_axis(0, 3), each_axis(0, 3))]
    padding = draw(
        st.sampled_from([0, each_axis(0, 3), pairs, "valid", "same_upper", "same_lower"])
    )
    args = {"stride": stride, "padding": padding, "dilation": dilation, "groups": groups}
    size, w_shape = each_axis(1, 4 if rank == 3 else 8), [groups * filters, depth, *kernel]
    span = [d * (k - 1) + 1 for d, k in zip(dilation, kernel)]
    edges = convolution.pads(padding, span)
    kind = draw(
        st.sampled_from(
            ["conv{}d", "conv{}d", "conv_transpose{}d", "conv{}d_input", "conv{}d_weight"]
        )
    )
    if "transpose" in kind:
        args["output_padding"] = [
            draw(st.integers(0, max(pair) - 1)) for pair in zip(stride, dilation)
        ]
        assume(all((n - 1) * s + k > sum(e) for n, s, k, e in zip(size, stride, span, edges)))
        x_shape, outputs = [batch, groups * filters, *size], groups * depth
    else:
        size = [max(n, k - sum(e)) for n, k, e in zip(size, span, edges)]
        x_shape, outputs = [batch, groups * depth, *size], groups * filters
    tensors = {"input": tensor(draw, x_shape), "weight": tensor(draw, w_shape)}
    if kind.endswith("d"):
        tensors |= {"bias": {"shape": [outputs]}} if draw(st.booleans()) else {}
    else:
        name = kind.rpartition("_")[2]
        args[f"{name}_size"] = tensors.pop(name)["shape"]
        tensors["grad_output"] = tensor(
            draw, convolution.forward_products(x_shape, w_shape, args)[1]
        )
    return {"call": kind.format(rank), "args": tensors | args}


@st.composite
def samplers(draw):
    rank, batch = draw(st.integers(2, 3)), draw(st.integers(1, 3))
    size, points = (
        draw(st.lists(st.integers(1, 5), min_size=rank, max_size=rank)) for _ in range(2)
    )
    args = {
        "input": tensor(draw, [batch, draw(st.sampled_from([1, 3, 9])), *size]),
        "grid": tensor(
            draw, [batch, *points, rank], fill=draw(st.sampled_from(["spread", "smooth"]))
        ),
        "mode": draw(st.sampled_from(["bilinear", "nearest", "bicubic"][: 5 - rank])),
        "padding_mode": draw(st.sampled_from(["zeros", "border", "reflection"])),
        "align_corners": draw(st.booleans()),
    }
    return {"call": "grid_sample", "args": args}


cases = st.one_of(convolutions(), convolutions(), samplers())
routed_cases = cases.flatmap(
    lambda case: st.tuples(st.just(case), st.sampled_from(data.settings_for(case)))
)
