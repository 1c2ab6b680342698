"""Runs helpers of the spec language as Python, as R and as TorchScript."""

import dataclasses
import json

import torch

from opgen import emit_script, model, names
from opgen.check import typed_program
from opgen.load import load
from opgen.print_r import RPrinter
from styleganfix import ArgumentError, _runtime

from . import r
from .specs import write_spec

HEAD = 'def {}(x: Tensor, y: Tensor, i: Tensor) -> Any:\n    """A."""'
VALUES = [[[-1.5, 0.25, 0.5], [2.5, -0.3, 1.0]], [[0.7, -2.0, 0.5], [1.1, 0.9, -0.4]]]
TENSORS = [*torch.tensor(VALUES, dtype=torch.float64), torch.tensor([[2, 0, 0], [1, 2, 0]])]
RAISES = ["raises"]
_IN_R = """function(code, names, is_script, values) {
  values <- torch_tensor(jsonlite::fromJSON(values), dtype = torch_float64())
  args <- c(values$unbind(1), torch_tensor(rbind(c(2L, 0L, 0L), c(1L, 2L, 0L))))
  scope <- new.env(parent = asNamespace("styleganfix"))
  if (is_script) scope <- jit_compile(code) else eval(parse(text = code), scope)
  flat <- function(x) {
    if (inherits(x, "torch_tensor")) {
      return(c(styleganfix:::dtype_of(x), as.list(c(dim(x), as_values(x)))))
    }
    if (is.list(x)) do.call(c, lapply(x, flat)) else as.list(unclass(x))
  }
  lapply(jsonlite::fromJSON(names), function(name) {
    as.list(flat(tryCatch(
      suppressWarnings(do.call(do.call("$", list(scope, name)), args)),
      styleganfix_error = function(e) e$message,
      error = function(e) "raises"
    )))
  })
}"""


def flat(value):
    if isinstance(value, torch.Tensor):
        return [_runtime.dtype_of(value), *value.shape, *value.flatten().double().tolist()]
    if isinstance(value, list | tuple | range):
        return [leaf for each in value for leaf in flat(each)]
    return [] if value is None else [value]


def outcome(function):
    try:
        return flat(function(*TENSORS))
    except ArgumentError as error:
        return [str(error)]
    except (ArithmeticError, IndexError, RuntimeError, ValueError, torch.jit.Error):
        return RAISES


class Helpers:
    """Some code, whose helpers take `x`, `y` and `i`."""

    def __init__(self, folder, code):
        self.program = typed_program(load(write_spec(folder, code=code)))
        self.flat_names = names.flat_names(self.program, names.used_in_r(r.ROOT / "R"))
        own = self.program.spec.in_module(self.program.spec.modules["growth", "code"])
        self.helpers = [each for each in own if isinstance(each, model.Helper)]
        self.scope = vars(_runtime) | vars(dataclasses) | {"__name__": "builtins"}
        exec(code, self.scope)

    def as_r(self, without=()):
        out = RPrinter(self.program, self.flat_names)
        return "\n".join(x for h in self.helpers if h.name not in without for x in out.helper(h))

    def as_script(self, without=()):
        kept = [each for each in self.helpers if each.name not in without]
        typed = [dataclasses.replace(each, returns=self.program.typed(each)) for each in kept]
        return emit_script.script(self.program, self.flat_names, typed)

    def in_python(self, name):
        return outcome(self.scope[name])


def in_r(worker, code, called, is_script):
    found = worker.call(_IN_R, code, json.dumps(called), is_script, json.dumps(VALUES))
    return dict(zip(called, map(flat, found), strict=True))
