"""Reads one of NVIDIA's pickles as plain data.

A pickle is a program that calls whatever it names. Here each allowed name stands for an inert
record of its arguments, so nothing is imported, and nothing that the file names is ever called.
"""

import io
import math
import pickle
import struct
from typing import IO, Any

import torch
from torch import Tensor


class Unreadable(Exception):
    """Why a file holds no generator that we can run, as the end of a sentence about it."""


class Call(dict[Any, Any]):
    """A call that the pickle asked for, with the items and the state that it then gave."""

    name = ""
    args: tuple[Any, ...] = ()
    state: Any = None

    def __init__(self, *args: Any) -> None:
        self.args = args

    def __setstate__(self, state: Any) -> None:
        self.state = state


class Storage(Call):
    """The numbers behind a tensor, which come as a file of pickles within the pickle."""

    def __init__(self, data: Any) -> None:
        file = io.BytesIO(as_bytes(data))
        _, _, system, (_, kind, _, _, count, _), _ = (
            _Reader(file, _STORAGE_NAMES).load() for _ in range(5)
        )
        dtype, start = _DTYPES[kind.name], file.tell() + 8
        numbers = bytearray(file.getbuffer()[start:])
        if not system["little_endian"] or len(numbers) != count * dtype.itemsize:
            raise ValueError("a tensor's bytes do not match its size")
        self.numbers = torch.frombuffer(numbers, dtype=dtype) if count else torch.zeros(0)


_DTYPES = {
    "FloatStorage": torch.float32,
    "DoubleStorage": torch.float64,
    "HalfStorage": torch.float16,
    "BFloat16Storage": torch.bfloat16,
    "LongStorage": torch.int64,
    "IntStorage": torch.int32,
    "ByteStorage": torch.uint8,
    "BoolStorage": torch.bool,
}
_STORAGE_NAMES = {f"torch.{name}" for name in _DTYPES}
_NAMES = {
    "torch_utils.persistence._reconstruct_persistent_obj",
    "dnnlib.util.EasyDict",
    "torch._utils._rebuild_parameter",
    "torch._utils._rebuild_tensor_v2",
    "torch.storage._load_from_bytes",
    "collections.OrderedDict",
    "numpy.dtype",
    "numpy.ndarray",
    *(
        f"numpy.{core}.{name}"
        for core in ("core", "_core")
        for name in ("multiarray.scalar", "multiarray._reconstruct", "numeric._frombuffer")
    ),
    # Older protocols have no words of their own for sets and bytes.
    "builtins.set",
    "__builtin__.set",
    "_codecs.encode",
}
_TENSORFLOW = {"dnnlib.tflib.network.Network", "tfutil.Network"}
# NumPy's names of the types that settings have, and the `struct` module's.
_CODES = {"f8": "d", "f4": "f", "i8": "q", "i4": "i", "b1": "?"}


class _Reader(pickle.Unpickler):
    def __init__(self, file: IO[bytes], allowed: set[str]) -> None:
        super().__init__(file, encoding="latin1")
        self.allowed = allowed

    def find_class(self, module: str, name: str) -> type[Call]:
        if f"{module}.{name}" in _TENSORFLOW:
            raise Unreadable(
                "is from a TensorFlow version of StyleGAN. Convert a StyleGAN2 file with "
                "`legacy.py` of stylegan2-ada-pytorch first."
            )
        if f"{module}.{name}" not in self.allowed:
            raise Unreadable(
                f"asks for {f'{module}.{name}'!r}, which the files of stylegan2-ada-pytorch and "
                "stylegan3 do not need. Nothing in it was run."
            )
        return type("Call", (Storage if name == "_load_from_bytes" else Call,), {"name": name})

    def persistent_load(self, reference: Any) -> Any:
        return reference


def read(file: IO[bytes]) -> Any:
    """The contents of a pickle, with a `Call` for each object that is not built in."""
    try:
        return _Reader(file, _NAMES).load()
    except (Unreadable, OSError):
        raise
    except Exception as error:
        raise Unreadable(f"is cut short or damaged ({error!r}).") from error


def is_call(value: Any, name: str) -> bool:
    return isinstance(value, Call) and value.name == name


def as_bytes(value: Any) -> bytes | bytearray:
    if is_call(value, "encode"):
        value = str.encode(value.args[0], "latin1")
    if not isinstance(value, (bytes, bytearray)):
        raise TypeError(f"expected bytes, not {type(value).__name__}")
    return value


def as_tensor(value: Any) -> Tensor:
    """A tensor or a parameter, as float32 with memory of its own."""
    if is_call(value, "_rebuild_parameter"):
        value = value.args[0]
    storage, offset, shape, strides = value.args[:4]
    numbers: Tensor = storage.numbers
    if math.prod(shape) > len(numbers):
        raise ValueError("a tensor is larger than its bytes")
    view = numbers.as_strided(shape, strides, offset)
    return view.to(torch.float32, memory_format=torch.contiguous_format, copy=True)


def as_plain(value: Any) -> Any:
    """A setting, with NumPy's scalars and vectors as numbers and lists."""
    if isinstance(value, (list, tuple)):
        return [as_plain(each) for each in value]
    if is_call(value, "scalar"):
        return _numbers(*value.args)[0]
    if is_call(value, "_reconstruct"):
        return _numbers(value.state[2], value.state[4])
    if is_call(value, "_frombuffer"):
        return _numbers(value.args[1], value.args[0])
    if not isinstance(value, (bool, int, float, str, type(None))):
        raise TypeError(f"a setting is a {type(value).__name__}")
    return value


def _numbers(dtype: Call, data: Any) -> list[Any]:
    code = (">" if dtype.state[1] == ">" else "<") + _CODES[dtype.args[0]]
    return [number for (number,) in struct.iter_unpack(code, as_bytes(data))]
