"""Compiles TorchScript as LibTorch does for R, where `torch` names the ATen operators."""

import torch


def compile_script(text):
    unit = torch._C.CompilationUnit()
    unit.define(text, {"torch": torch.ops.aten}.get)
    return unit
