"""Builds small pickles laid out as NVIDIA's are, and draws their pictures as the papers say."""

import math
import pickle
import sys
from collections import OrderedDict
from types import ModuleType
from unittest import mock

import numpy as np
import torch

import plain
import styleganfix

Z_DIM, W_DIM = 6, 8
BLUR = plain.setup_filter([1, 3, 3, 1])
BUFFERS = {"w_avg", "noise_const", "magnitude_ema", "transform", "freqs", "phases"}


def _reconstruct_persistent_obj(meta):
    raise AssertionError("the loader called what the file names")


_reconstruct_persistent_obj.__module__ = "torch_utils.persistence"


class Node:
    """A module of the class `kind`. Its settings, tensors and parts are attributes."""

    def __init__(self, kind, **fields):
        self.kind = kind
        vars(self).update(fields)

    def __reduce__(self):
        state = {key: OrderedDict() for key in ("_parameters", "_buffers", "_modules")}
        state["_non_persistent_buffers_set"] = set()
        for name, value in vars(self).items():
            if isinstance(value, Node):
                state["_modules"][name] = value
            elif name in BUFFERS or name.endswith("_filter"):
                state["_buffers"][name] = value
            elif isinstance(value, torch.Tensor):
                state["_parameters"][name] = torch.nn.Parameter(value)
            else:
                state[name] = value
        source = "raise SystemExit('the source in the file was run')"
        meta = {"type": "class", "version": 6, "module_src": source, "class_name": self.kind}
        return _reconstruct_persistent_obj, (meta | {"state": state},)


def dumps(contents, protocol=4):
    home = ModuleType("torch_utils.persistence")
    home._reconstruct_persistent_obj = _reconstruct_persistent_obj
    with mock.patch.dict(sys.modules, {"torch_utils": ModuleType("_"), home.__name__: home}):
        return pickle.dumps(contents, protocol)


def dense(before, after, act="linear", rate=1.0, bias=0.0):
    return Node(
        "FullyConnectedLayer",
        weight=torch.randn(before, after).T / rate,
        bias=(torch.randn(after) / 4 + bias) / rate,
        activation=act,
        weight_gain=rate / np.sqrt(before),
        bias_gain=rate,
    )


def modulated(kind, before, after, kernel, clamp, **fields):
    weight, bias = torch.randn(after, before, kernel, kernel), torch.randn(after) / 4
    affine = dense(W_DIM, before, bias=1.0)
    return Node(kind, weight=weight, bias=bias, affine=affine, conv_clamp=clamp, **fields)


def stylegan2(architecture, widths=(5, 4, 3), colours=3, clamp=2.5):
    def layer(before, after, size, up):
        noise = {"noise_const": torch.randn(size, size), "noise_strength": torch.tensor(0.3)}
        fixed = {"padding": 1, "activation": "lrelu", "act_gain": np.sqrt(2), "use_noise": True}
        more = {"up": up, "resample_filter": BLUR, **noise, **fixed}
        return modulated("SynthesisLayer", before, after, 3, clamp, **more)

    sizes = [4 << i for i in range(len(widths))]
    net = Node("SynthesisNetwork", block_resolutions=sizes, num_ws=2 * len(sizes), w_dim=W_DIM)
    for size, before, after in zip(sizes, [0, *widths], widths):
        block = Node("SynthesisBlock", in_channels=before, architecture=architecture)
        vars(block).update(is_last=size == sizes[-1], use_fp16=size > 4, resample_filter=BLUR)
        if before:
            block.conv0 = layer(before, after, size, 2)
        else:
            block.const = torch.randn(after, 4, 4)
        block.conv1 = layer(after, after, size, 1)
        if block.is_last or architecture == "skip":
            block.torgb = modulated("ToRGBLayer", after, colours, 1, clamp, weight_gain=after**-0.5)
        if before and architecture == "resnet":
            weight, gain = torch.randn(after, before, 1, 1), before**-0.5
            block.skip = Node("Conv2dLayer", weight=weight, weight_gain=gain, resample_filter=BLUR)
        setattr(net, f"b{size}", block)
    return net, sizes[-1], colours


def stylegan3(radial):
    net = Node("SynthesisNetwork", layer_names=[], num_ws=4, w_dim=W_DIM, output_scale=0.25)
    net.input = Node(
        "SynthesisInput",
        weight=torch.randn(6, 6),
        affine=dense(W_DIM, 4, bias=0.5),
        transform=torch.tensor([[1.5, 0.3, 0.1], [-0.3, 1.2, -0.2], [0, 0, 1]]),
        freqs=torch.randn(6, 2),
        phases=torch.rand(6),
        size=np.broadcast_to(np.asarray(10), [2]),
        sampling_rate=np.float64(8),
        bandwidth=np.float64(2),
    )
    # Each layer's channels before and after, its sizes before and after, and its two factors.
    for i, (before, after, size, out, up, down) in enumerate(
        [(6, 5, 10, 18, 4, 2), (5, 4, 18, 16, 2, 2), (4, 3, 16, 16, 1, 1)]
    ):
        kernel = 1 if radial or up == 1 else 3
        margin = (out - 1) * down + 1 - (size + kernel - 1) * up + (3 * (up + down) - 2) * (up > 1)
        layer = modulated("SynthesisLayer", before, after, kernel, 1.5, in_channels=before)
        vars(layer).update(is_torgb=up == 1, conv_kernel=kernel, up_factor=up, down_factor=down)
        vars(layer).update(use_fp16=np.bool_(i > 0), magnitude_ema=torch.rand([]) + 0.5)
        layer.padding = [margin - margin // 2, margin // 2] * 2
        layer.up_filter = lowpass(3 * up, 1 / up, False) if up > 1 else None
        layer.down_filter = lowpass(3 * down, 1 / down, radial) if up > 1 else None
        net.layer_names.append(f"L{i}_{out}_{after}")
        setattr(net, net.layer_names[-1], layer)
    return net, 16, 3


def lowpass(taps, band, radial):
    offsets = (torch.arange(taps) - (taps - 1) / 2) * band
    f = (-(offsets**2 + offsets[:, None] ** 2).sqrt()).exp() if radial else offsets.sinc()
    return f / f.sum()


def generator(kind, c_dim=0, **more):
    """`kind` is an architecture of StyleGAN2, or "T" or "R" for StyleGAN3."""
    torch.manual_seed(c_dim)
    net, size, colours = stylegan3(kind == "R") if kind in "TR" else stylegan2(kind, **more)
    sizes = {"z_dim": Z_DIM, "c_dim": c_dim, "w_dim": W_DIM, "num_ws": net.num_ws}
    mapping = Node("MappingNetwork", num_layers=2, w_avg=torch.randn(W_DIM), **sizes)
    if c_dim:
        mapping.embed = dense(c_dim, W_DIM)
    mapping.fc0 = dense(Z_DIM + W_DIM * (c_dim > 0), W_DIM, "lrelu", 0.01)
    mapping.fc1 = dense(W_DIM, W_DIM, "lrelu", 0.01)
    shape = {"img_resolution": size, "img_channels": colours}
    return Node("Generator", synthesis=net, mapping=mapping, **sizes, **shape)


def loaded(net, folder):
    (folder / "network.pkl").write_bytes(dumps({"G_ema": net}))
    return styleganfix.load_generator(folder / "network.pkl")


def linear(layer, x):
    y = layer.weight.double() @ x * layer.weight_gain + layer.bias * layer.bias_gain
    return plain.bias_act(y[None], act=layer.activation)[0]


def styled_weight(layer, w, demodulate):
    weight = layer.weight * linear(layer.affine, w)[:, None, None]
    if demodulate:
        return weight / (weight.square().sum([1, 2, 3], keepdim=True) + 1e-8).sqrt()
    return weight / math.sqrt(weight.shape[1])


def draw_stylegan2(net, ws, noisy):
    def convolved(layer, x, w, gain=1.0):
        weight = styled_weight(layer, w, True)
        if layer.up == 2:
            x = torch.conv2d(plain.upsample2d(x, BLUR, padding=1), weight.flip(2, 3))
        else:
            x = torch.conv2d(x, weight, padding=1)
        x = x + layer.noise_const * layer.noise_strength * noisy
        return plain.bias_act(x, layer.bias, act="lrelu", clamp=layer.conv_clamp) * gain

    x, image = net.b4.const.double()[None], None
    for i, size in enumerate(net.block_resolutions):
        block = getattr(net, f"b{size}")
        y = convolved(block.conv0, x, ws[2 * i - 1]) if i else x
        y = convolved(block.conv1, y, ws[2 * i])
        if hasattr(block, "skip"):
            weight = block.skip.weight.double() * block.skip.weight_gain
            y = (y + torch.conv2d(plain.upsample2d(x, BLUR), weight)) / math.sqrt(2)
        x = y
        if paint := getattr(block, "torgb", None):
            y = torch.conv2d(x, styled_weight(paint, ws[2 * i + 1], False))
            y = plain.bias_act(y, paint.bias, clamp=paint.conv_clamp)
            image = y if image is None else y + plain.upsample2d(image, BLUR)
    return image


def draw_stylegan3(net, ws):
    start = net.input
    move = linear(start.affine, ws[0])
    cos, sin, right, down = (move / move[:2].norm()).tolist()
    turn, shift = [[cos, -sin, 0], [sin, cos, 0]], [[1, 0, -right], [0, 1, -down], [0, 0, 1]]
    place = torch.from_numpy(np.array(turn) @ shift) @ start.transform.double()
    axis = (torch.arange(10.0).double() - 4.5) / 8
    points = torch.stack([*torch.meshgrid(axis, axis, indexing="xy"), torch.ones(10, 10)], -1)
    waves = start.freqs.double() @ place
    level = (2 - waves[:, :2].norm(dim=1) / 2).clamp(0, 1)
    x = (2 * math.pi * (points @ waves.T + start.phases)).sin() * level
    x = (x @ start.weight.double().T / math.sqrt(6)).permute(2, 0, 1)[None]
    for name, w in zip(net.layer_names, ws[1:]):
        layer = getattr(net, name)
        weight = styled_weight(layer, w, not layer.is_torgb)
        x = torch.conv2d(x / layer.magnitude_ema.sqrt(), weight, padding=layer.conv_kernel - 1)
        x = plain.filtered_lrelu(
            *(x, layer.up_filter, layer.down_filter, layer.bias),
            *(layer.up_factor, layer.down_factor, layer.padding),
            *((1, 1) if layer.is_torgb else (math.sqrt(2), 0.2)),
            layer.conv_clamp,
        )
    return x * net.output_scale


def draw(net, z, c, psi=1.0, cutoff=100, noisy=True):
    """One picture in float64, with the weights that its styles give."""
    mapping = net.mapping
    parts = [z.double(), *([linear(mapping.embed, c.double())] if net.c_dim else [])]
    x = torch.cat([each / (each.square().mean() + 1e-8).sqrt() for each in parts])
    w = linear(mapping.fc1, linear(mapping.fc0, x))
    ws = [mapping.w_avg.double().lerp(w, psi) if i < cutoff else w for i in range(net.num_ws)]
    if hasattr(net.synthesis, "input"):
        return draw_stylegan3(net.synthesis, ws)[0]
    return draw_stylegan2(net.synthesis, ws, noisy)[0]
