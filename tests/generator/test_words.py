"""Every word of the spec language gives Python's result in R and in TorchScript."""

import dataclasses
import json
import runpy
from pathlib import Path

import pytest
import torch

from opgen import emit_script, model, names, vocabulary
from opgen.check import typed_program
from opgen.load import load
from opgen.print_r import RPrinter
from styleganfix import ArgumentError, _runtime
from support import r
from support.calls import needs_torchscript
from support.script import compile_script
from support.specs import write_spec

WORDS = runpy.run_path(str(Path(__file__).with_name("words.py")))
FORMULAS = {
    f"{prefix}_{n}": formula
    for prefix, key in (("plain", "OUTSIDE_KERNELS"), ("kernel", "IN_KERNELS"))
    for n, formula in enumerate(WORDS[key])
}
CODE = WORDS["STATEMENTS"] + "".join(
    f'def {name}(x: Tensor, y: Tensor, i: Tensor) -> Any:\n    """A."""\n    return {formula}\n'
    for name, formula in FORMULAS.items()
)
PLAIN, KERNELS = (["statements", *(n for n in FORMULAS if n[0] == first)] for first in "pk")
VALUES = [[[-1.5, 0.25, 0.5], [2.5, -0.3, 1.0]], [[0.7, -2.0, 0.5], [1.1, 0.9, -0.4]]]
TENSORS = [*torch.tensor(VALUES, dtype=torch.float64), torch.tensor([[2, 0, 0], [1, 2, 0]])]
IN_R = """function(code, name, is_script, values) {
  values <- torch_tensor(jsonlite::fromJSON(values), dtype = torch_float64())
  args <- c(values$unbind(1), torch_tensor(rbind(c(2L, 0L, 0L), c(1L, 2L, 0L))))
  scope <- new.env(parent = asNamespace("styleganfix"))
  if (is_script) scope <- jit_compile(code) else eval(parse(text = code), scope)
  found <- tryCatch(
    do.call(do.call("$", list(scope, name)), args), styleganfix_error = function(e) e$message
  )
  flat <- function(x) {
    if (inherits(x, "torch_tensor")) {
      return(c(styleganfix:::dtype_of(x), as.list(c(dim(x), as_values(x)))))
    }
    if (is.list(x)) do.call(c, lapply(x, flat)) else as.list(unclass(x))
  }
  flat(found)
}"""


def flat(value):
    if isinstance(value, torch.Tensor):
        return [_runtime.dtype_of(value), *value.shape, *value.flatten().double().tolist()]
    if isinstance(value, list | tuple | range):
        return [leaf for each in value for leaf in flat(each)]
    return [value]


def in_python(name):
    scope = vars(_runtime) | vars(dataclasses) | {"__name__": "builtins"}
    exec(CODE, scope)
    try:
        return [
            pytest.approx(x, rel=1e-12) if type(x) is float else x
            for x in flat(scope[name](*TENSORS))
        ]
    except ArgumentError as error:
        return [str(error)]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return typed_program(load(write_spec(tmp_path_factory.mktemp("words"), code=CODE)))


@pytest.fixture(scope="module")
def printed(program):
    """The formulas as R, and as TorchScript."""
    flat_names = names.flat_names(program, names.used_in_r(r.ROOT / "R"))
    own = program.spec.in_module(program.spec.modules["growth", "code"])
    helpers = [each for each in own if isinstance(each, model.Helper)]
    out = RPrinter(program, flat_names)
    lines = [line for h in helpers if not h.name.startswith("kernel") for line in out.helper(h)]
    kernels = [h for h in helpers if not h.name.startswith("plain")]
    typed = [dataclasses.replace(each, returns=program.typed(each)) for each in kernels]
    return "\n".join(lines), emit_script.script(program, flat_names, typed)


def test_the_formulas_use_every_word(program):
    def used(helpers):
        return {id(word) for n in helpers for _, word, _ in program.uses[f"growth.code.{n}"].words}

    in_r, in_script = used(PLAIN), used(KERNELS)
    for table in ("FUNCTIONS", "METHODS", "LIST_METHODS", "ATTRIBUTES", "CONSTANTS"):
        words = getattr(vocabulary, table).items()
        assert [n for n, word in words if id(word) not in (in_r if word.r else in_script)] == []


def test_the_r_parses(printed, tmp_path):
    r.need_r()
    (tmp_path / "words.R").write_text(printed[0])
    count = r.run(["Rscript", "-e", 'cat(length(parse("words.R")))'], cwd=tmp_path)
    assert int(count) == len(PLAIN) + 1


@needs_torchscript
@pytest.mark.parametrize("name", KERNELS)
def test_torchscript_gives_pythons_result(printed, name):
    assert flat(compile_script(printed[1]).find_function(name)(*TENSORS)) == in_python(name)


@pytest.mark.parametrize(
    ("name", "is_script"), [*((n, False) for n in PLAIN), *((n, True) for n in KERNELS)]
)
def test_r_gives_pythons_result(r_worker, printed, name, is_script):
    found = r_worker.call(IN_R, printed[is_script], name, is_script, json.dumps(VALUES))
    assert flat(found) == in_python(name)
