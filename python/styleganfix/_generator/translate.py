"""Turns the objects in one of NVIDIA's pickles into our description of a generator.

docs/generators.md gives that description. A layer with a tensor or a part that we do not expect
belongs to some other architecture, and is refused.
"""

import math
from typing import Any

from torch import Tensor

from .unpickle import Unreadable, as_plain, as_tensor, is_call

About = dict[str, Any]
_OBJECT = "_reconstruct_persistent_obj"
_KNOWN = "StyleGAN2, StyleGAN3-T or StyleGAN3-R"


class Source:
    """One of NVIDIA's modules. Indexing gives its settings."""

    def __init__(self, value: Any, kind: str, path: str, tensors: dict[str, Tensor]) -> None:
        self.path, self.tensors = path, tensors
        found = value.args[0]["class_name"] if is_call(value, _OBJECT) else type(value).__name__
        if found != kind:
            raise self.unknown(f"is a {found!r}, not a {kind!r}")
        self.state: dict[str, Any] = value.args[0]["state"]
        self.parameters, self.buffers, self.parts = (
            {name: each for name, each in self.state[key].items() if each is not None}
            for key in ("_parameters", "_buffers", "_modules")
        )

    def unknown(self, fault: str) -> Unreadable:
        where = f"`{self.path[:-1]}`" if self.path else "the generator"
        return Unreadable(f"has an architecture other than {_KNOWN}: {where} {fault}.")

    def __getitem__(self, name: str) -> Any:
        if name not in self.state:
            raise self.unknown(f"has no setting `{name}`")
        return as_plain(self.state[name])

    def part(self, name: str, kind: str) -> "Source":
        if name not in self.parts:
            raise self.unknown(f"has no part `{name}`")
        return Source(self.parts[name], kind, f"{self.path}{name}.", self.tensors)

    def about(self, kind: str, tensors: str, layers: list[About], **settings: Any) -> About:
        """Describe the module, and take its tensors. Those marked `?` may be absent."""
        own = self.parameters | self.buffers
        expected = [*tensors.replace("?", "").split(), *(each["name"] for each in layers)]
        for name in [*own, *self.parts]:
            if name not in expected:
                raise self.unknown(f"has an unexpected {name!r}")
        for name in tensors.split():
            if name not in own and not name.endswith("?"):
                raise self.unknown(f"has no tensor `{name}`")
        self.tensors |= {self.path + name: as_tensor(each) for name, each in own.items()}
        return {
            "name": self.path[:-1].rpartition(".")[2],
            "kind": kind,
            "settings": settings,
            "parameters": list(self.parameters),
            "buffers": list(self.buffers),
            "layers": layers,
        }


def dense(owner: Source, name: str, gain: float = 1.0) -> About:
    layer = owner.part(name, "FullyConnectedLayer")
    gains = {key: layer[key] * gain for key in ("weight_gain", "bias_gain")}
    return layer.about("dense", "weight bias", [], act=layer["activation"], **gains)


def mapping(net: Source) -> About:
    names = ["embed"] * (net["c_dim"] > 0) + [f"fc{i}" for i in range(len(net.parts))]
    layers = [dense(net, name) for name in names[: (net["c_dim"] > 0) + net["num_layers"]]]
    sizes = {key: net[key] for key in ("z_dim", "c_dim", "num_ws")}
    return net.about("mapping", "w_avg?", layers, **sizes)


def styled(block: Source, name: str, gain: float = 1.0) -> About:
    layer = block.part(name, "SynthesisLayer")
    noise = " noise_const noise_strength" * layer["use_noise"]
    return layer.about(
        "styled",
        "weight bias resample_filter" + noise,
        [dense(layer, "affine")],
        up=layer["up"],
        padding=layer["padding"],
        demodulate=True,
        act=layer["activation"],
        gain=layer["act_gain"] * gain,
        clamp=None if layer["conv_clamp"] is None else layer["conv_clamp"] * gain,
    )


def colours(block: Source) -> About:
    layer = block.part("torgb", "ToRGBLayer")
    affine = dense(layer, "affine", layer["weight_gain"])
    plain = {"up": 1, "padding": 0, "demodulate": False, "act": "linear", "gain": 1.0}
    return layer.about("styled", "weight bias", [affine], **plain, clamp=layer["conv_clamp"])


def block(net: Source, name: str) -> About:
    own = net.part(name, "SynthesisBlock")
    is_first = own["in_channels"] == 0
    is_residual = own["architecture"] == "resnet" and not is_first
    # Two paths of equal variance are added.
    share = math.sqrt(0.5) if is_residual else 1.0
    layers = [] if is_first else [styled(own, "conv0")]
    layers.append(styled(own, "conv1", share))
    if own["is_last"] or own["architecture"] == "skip":
        layers.append(colours(own))
    if is_residual:
        skip = own.part("skip", "Conv2dLayer")
        gain = skip["weight_gain"] * share
        layers.append(skip.about("skip", "weight resample_filter", [], gain=gain))
    return own.about("block", "resample_filter" + " const" * is_first, layers, half=own["use_fp16"])


def fourier(net: Source) -> About:
    layer = net.part("input", "SynthesisInput")
    return layer.about(
        "fourier",
        "weight transform freqs phases",
        [dense(layer, "affine")],
        size=layer["size"],
        rate=layer["sampling_rate"],
        bandwidth=layer["bandwidth"],
    )


def filtered(net: Source, name: str) -> About:
    layer = net.part(name, "SynthesisLayer")
    is_last = layer["is_torgb"]
    fan_in = layer["in_channels"] * layer["conv_kernel"] ** 2
    return layer.about(
        "filtered",
        "weight bias magnitude_ema up_filter? down_filter?",
        [dense(layer, "affine", 1 / math.sqrt(fan_in) if is_last else 1.0)],
        demodulate=not is_last,
        up=layer["up_factor"],
        down=layer["down_factor"],
        padding=layer["padding"],
        gain=1.0 if is_last else math.sqrt(2),
        slope=1.0 if is_last else 0.2,
        clamp=layer["conv_clamp"],
        half=layer["use_fp16"],
    )


def synthesis(net: Source) -> About:
    sizes = {key: net[key] for key in ("num_ws", "w_dim")}
    if "input" in net.parts:
        layers = [fourier(net), *(filtered(net, name) for name in net["layer_names"])]
        return net.about("stylegan3", "", layers, **sizes, gain=net["output_scale"])
    blocks = [block(net, f"b{size}") for size in net["block_resolutions"]]
    return net.about("stylegan2", "", blocks, **sizes)


def translate(contents: Any) -> tuple[About, dict[str, Tensor]]:
    """The description and the tensors of a snapshot's averaged generator, or of its only one."""
    if isinstance(contents, dict) and not is_call(contents, _OBJECT):
        contents = contents.get("G_ema", contents.get("G"))
    if not is_call(contents, _OBJECT):
        raise Unreadable("holds no generator, neither under `G_ema` nor under `G`.")
    tensors: dict[str, Tensor] = {}
    net = Source(contents, "Generator", "", tensors)
    layers = [
        mapping(net.part("mapping", "MappingNetwork")),
        synthesis(net.part("synthesis", "SynthesisNetwork")),
    ]
    sizes = ("z_dim", "c_dim", "w_dim", "num_ws", "img_resolution", "img_channels")
    return net.about("generator", "", layers, **{key: net[key] for key in sizes}), tensors
