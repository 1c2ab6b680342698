"""The generator's output is current, and a faulty spec gets its file, line and cause."""

import ast
import re

import pytest
import yaml
from opgen.print_python import PythonPrinter

from opgen import parse
from opgen.__main__ import main
from opgen.check import check
from opgen.print_r import RPrinter
from opgen.source import SpecError
from support.r import ROOT

TOY = (ROOT / "tests/generator/toy.yaml").read_text()


def write_spec(folder, text):
    (folder / "spec").mkdir(exist_ok=True)
    (folder / "spec/toy.yaml").write_text(text, encoding="utf-8")
    return folder / "spec"


def test_committed_files_are_current():
    assert main([str(ROOT), "--check"]) == 0


def test_stale_and_orphaned_files_are_found_and_mended(tmp_path, capsys):
    write_spec(tmp_path, TOY)
    assert main([str(tmp_path)]) == 0
    (tmp_path / "spec/toy.yaml").rename(tmp_path / "spec/renamed.yaml")
    assert main([str(tmp_path), "--check"]) == 1
    assert "generated-toy.R is stale" in capsys.readouterr().err
    assert main([str(tmp_path)]) == main([str(tmp_path), "--check"]) == 0
    assert [path.name for path in (tmp_path / "R").iterdir()] == ["generated-renamed.R"]


# An edit of the toy spec, text on the line at fault, and the cause.
FAULTS = [
    ("    forward:", "    python: x\n    forward:", "python: x", "unknown key `python`"),
    ("    forward:", "    doc: Again.\n    forward:", "Again", "duplicate key `doc`"),
    ("    forward: x * x * w\n", "", "  square_times:", "missing key `forward`"),
    ("forward: x * x * w", "forward: x * x * v", "forward:", "unknown name `v`"),
    ("forward: x * x * w", "forward: x * x *", "forward:", "bad formula"),
    ("forward: x * x * w", "forward: x ** 2 * w", "forward:", "is not allowed"),
    ("forward: x * x * w", "forward: x.sum(1) * w", "forward:", "needs a named axis"),
    ("forward: x * x * w", "forward: square_times(x, w)", "forward:", "a kernel cannot call"),
    ("forward: x * x * w", "forward: [x: }", "forward:", "bad YAML"),
    (
        "      w: square_times(x, grad)\n",
        "",
        "  square_times:",
        "tensor `w` has no rule in `grads`",
    ),
    ("w: square_times(x, grad)", "w: grad.round()", "grad.round", "not differentiable"),
    ("w: square_times(x, grad)", "w: square_times(x)", "square_times(x)", "takes (x, w)"),
    ("w: square_times(x, grad)", "w: x.ndim", "w: x.ndim", "is int, but tensor is needed"),
    ("{x: tensor, w: tensor}", "{x: tensor, w: Tensr}", "Tensr", "unknown type `Tensr`"),
    (
        "      return square_times(input, weight)",
        "      return cube(input)",
        "cube",
        "unknown name `cube`",
    ),
    ("    fails: toy_ranks\n", "", "      toy_ranks:", "has no failing case"),
    (
        "`weight` has 1 axes",
        "`weight` is wrong",
        "  toy_mismatch:",
        "is not one that `toy_ranks` can give",
    ),
    (
        "  toy:\n    title",
        "  square_times:\n    title",
        "  square_times:\n    title",
        "already defined",
    ),
]


@pytest.mark.parametrize(
    ("old", "new", "marker", "cause"), FAULTS, ids=[fault[3] for fault in FAULTS]
)
def test_fault_is_reported(tmp_path, old, new, marker, cause):
    assert old in TOY
    text = TOY.replace(old, new, 1)
    line = text[: text.index(marker)].count("\n") + 1
    with pytest.raises(SpecError, match=f"^spec/toy.yaml:{line}: .*{re.escape(cause)}"):
        check(parse.load(write_spec(tmp_path, text)))


def test_a_spec_saved_on_windows_reads_the_same(tmp_path):
    plain = parse.load(write_spec(tmp_path, TOY))
    (tmp_path / "spec/toy.yaml").write_bytes(TOY.replace("\n", "\r\n").encode("utf-8-sig"))
    assert parse.load(tmp_path / "spec").cases == plain.cases


@pytest.mark.parametrize(
    ("formula", "r"),
    [
        ("2 * 3 % 4", "(2 * 3) %% 4"),
        ("-7 // 2", "-7 %/% 2"),
        ("9 - (3 - 1)", "9 - (3 - 1)"),
        ("8 // 2 * 3", "8 %/% 2 * 3"),
    ],
)
def test_precedence_survives_printing(tmp_path, formula, r):
    program = check(parse.load(write_spec(tmp_path, TOY.replace("x * x * w", f"x * ({formula})"))))
    node = program.spec.definitions["square_times"].kernel.body[0].value.right
    assert RPrinter(program).show(node) == r
    assert ast.dump(ast.parse(PythonPrinter(program).show(node))) == ast.dump(ast.parse(formula))


def test_the_generator_names_no_op():
    names = set()
    for path in (ROOT / "spec").glob("*.yaml"):
        names |= yaml.safe_load(path.read_text()).get("primitives", {}).keys()
    for path in (ROOT / "python/opgen").glob("*.py"):
        if path.name != "vocabulary.py":
            assert not names & set(re.findall(r"\w+", path.read_text())), path
