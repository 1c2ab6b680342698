"""The generator's output is current, and a faulty spec gets its file, line and cause."""

import re

import pytest
import yaml

from opgen.__main__ import generate, main
from opgen.source import SpecError
from support import r
from support.calls import needs_torchscript
from support.script import compile_script
from support.specs import TOY, write_spec


def test_committed_files_are_current():
    assert main([str(r.ROOT), "--check"]) == 0


@needs_torchscript
def test_the_kernels_compile_as_torchscript():
    text = (r.ROOT / "inst/kernels.torchscript").read_text()
    assert len(compile_script(text).get_functions()) == len(re.findall(r"(?m)^def ", text))


def test_the_generated_r_parses():
    r.need_r()
    code = 'cat(length(lapply(Sys.glob("R/generated-*.R"), parse)))'
    assert int(r.run(["Rscript", "-e", code])) == len(list(r.ROOT.glob("R/generated-*.R")))


def test_stale_and_orphaned_files_are_found_and_mended(tmp_path, capsys):
    spec = write_spec(tmp_path)
    assert main([str(tmp_path)]) == 0
    (spec / "growth").rename(spec / "renamed")
    assert main([str(tmp_path), "--check"]) == 1
    assert "generated-growth-checks.R is stale" in capsys.readouterr().err
    assert main([str(tmp_path)]) == main([str(tmp_path), "--check"]) == 0
    assert not list(tmp_path.glob("R/*growth*")) and list(tmp_path.glob("R/*renamed*"))


FORWARD, RULE = "forward: w * (rate * x).exp()", "w: grown(x, grad, rate)"
# An edit of the toy op, text on the line at fault, and the cause.
CONTRACT_FAULTS = [
    (FORWARD, f"python: x\n    {FORWARD}", "python: x", "unknown key `python`"),
    (FORWARD, f"doc: Again.\n    {FORWARD}", "Again", "duplicate key `doc`"),
    (FORWARD, "", "  grown:", "missing key `forward`"),
    (FORWARD, "forward: x * v", "forward:", "unknown name `v`"),
    (FORWARD, "forward: x *", "forward:", "bad Python"),
    (FORWARD, "forward: x % 2 * w", "forward:", "is not allowed"),
    (FORWARD, "forward: grown(x, w, rate)", "forward:", "a kernel cannot call"),
    (FORWARD, "forward: [x: }", "forward:", "bad YAML"),
    (RULE, "", "  grown:", "tensor `w` must be in either `grads` or `no_gradient`"),
    (RULE, "w: grad.exp_()", "grad.exp_", "not differentiable"),
    (RULE, "w: grad.addcmul(x, x, value=2)", "grad.addcmul", "(value=)` can be used only in"),
    (RULE, "w: grad.reshape(3, 2)", "grad.reshape", "takes (shape: Ints, /), not (int, int)"),
    (RULE, "w: grown(x)", "grown(x)", "takes (x, w, rate)"),
    (RULE, "w: x.ndim", "w: x.ndim", "is int, but Tensor | None is needed"),
    ("w: Tensor, rate", "w: Tensr, rate", "Tensr", "unknown type `Tensr`"),
    ("    title:", "    cites: [lost]\n    title:", "cites", "unknown paper `lost`"),
    ("type: number", "type: real", "type: real", "unknown type `real`"),
    ("return grown(time", "return cube(time", "cube", "unknown name `cube`"),
    ("return grown(time", "grown(time", "body: grown", "can end without a `return`"),
    ("amount, rate=0.25", "amount, speed=0.25", "speed", "takes (time, amount, rate)"),
    ("  grow:\n", "  grown:\n", "  grown:\n    title", "already defined"),
    (
        "checks:\n  ranks",
        "kernels:\n  a: {doc: A., grwn: {run: x}}\nchecks:\n  ranks",
        "grwn",
        "key",
    ),
]


@pytest.mark.parametrize(("old", "new", "marker", "cause"), CONTRACT_FAULTS)
def test_a_fault_in_a_contract_is_reported(tmp_path, old, new, marker, cause):
    assert old in TOY
    text = TOY.replace(old, new, 1)
    line = text[: text.index(marker)].count("\n") + 1
    write_spec(tmp_path, text)
    with pytest.raises(SpecError, match=f"(?m)^spec/growth/op.yaml:{line}: .*{re.escape(cause)}"):
        generate(tmp_path)


# The body of a helper, whose last line is at fault, and the cause.
CODE_FAULTS = [
    ("if n > 0:\n        return n", 4, "can end without a `return`"),
    ("while n > 0:\n        n = 0", 4, "is not allowed"),
    ("return n if n else 0", 4, "is int, but bool is needed"),
    ("return 1 if 0 < n < 3 else 0", 4, "is not allowed"),
    ("return len(ns + ns)", 4, "is not allowed"),
    ("return 1 if ns == ns else 0", 4, "is not allowed"),
    ("ns[0] = 1\n    return n", 4, "only a list made here"),
    ("own = [n]\n    both = [own]\n    own.append(1)\n    return both[0][-1]", 6, "held once"),
    ("own = [n]\n    for k in own:\n        own.append(k)\n    return n", 6, "held once"),
    ("for n in ns:\n        k = n\n    return n", 4, "a loop needs another name"),
    ("for k in ns:\n        n = k\n    return k", 6, "unknown name `k`"),
    ("each = (k for k in ns)\n    return sum(each)", 4, "write a list"),
    ("return 2**n", 4, "depend on the sign of the power"),
    ("return math.floor(1.0 // 0.1)", 4, "is not allowed on float and float"),
    ("k = n if n > 0 else None\n    return 1 if k == 1 else 0", 5, "what may be None"),
    ("return math.flor(0.5)", 4, "did you mean `math.floor`?"),
    ("n = 0.5\n    return 1", 4, "cannot become float"),
    ("return n", 2, "is never used"),
]


@pytest.mark.parametrize(("body", "line", "cause"), CODE_FAULTS)
def test_a_fault_in_code_is_reported(tmp_path, body, line, cause):
    write_spec(tmp_path, code=f'def f(n: int, ns: Ints) -> int:\n    """Doc."""\n    {body}\n')
    with pytest.raises(SpecError, match=f"(?m)^spec/growth/code.py:{line}: .*{re.escape(cause)}"):
        generate(tmp_path)


SEVERAL_FAULTS = '''def f(x: Tensor) -> Tensor:
    y = x.std().flip(0, 1).median(torch.hstack([x]))
    n, c = y.shape
    return y.expand(4, -1) * n + missing


def g(x: Tensr) -> Tensor:
    """Its faults are not blamed on its callers."""
    return x


def h(x: Tensor) -> int:
    """Doc."""
    while True:
        k = 1
    return g(x).ndim + k + x.reshape(3, 2).ndim
'''


def test_one_run_reports_each_fault_once(tmp_path):
    write_spec(tmp_path, TOY.replace(RULE, "w: grad * rat"), SEVERAL_FAULTS)
    with pytest.raises(SpecError) as caught:
        generate(tmp_path)
    causes = "docstring `std` `flip` `torch.hstack` `median` `expand` `missing` `Tensr` while"
    for line, cause in zip(
        str(caught.value).splitlines(), [*causes.split(), "`reshape`", "`rat`"], strict=True
    ):
        assert cause in line


def test_one_run_reports_each_fault_of_a_contract(tmp_path):
    edits = {
        "bad Python": (FORWARD, "forward: x *"),
        "`grad_`": (RULE, "w: grad_"),
        "unknown key `lineal`": ("    linear:", "    lineal: []\n    linear:"),
        "unknown type `real`": ("type: number", "type: real"),
        "`ndims`": ("require: time.ndim", "require: time.ndims"),
    }
    text = TOY
    for old, new in edits.values():
        text = text.replace(old, new, 1)
    write_spec(tmp_path, text)
    with pytest.raises(SpecError) as caught:
        generate(tmp_path)
    found = str(caught.value).splitlines()
    assert len(found) == len(edits) and all(cause in str(caught.value) for cause in edits), found


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("    fails: ranks\n", "", "has no failing case"),
        ("has 1 axes", "is wrong", "is not one that `ranks` can give"),
        ("rate: 0.1", "speed: 0.1", "has no argument `speed`"),
    ],
)
def test_a_fault_in_the_cases_is_reported(tmp_path, old, new, cause):
    path = write_spec(tmp_path) / "growth/cases.yaml"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(SpecError, match=rf"^spec/growth/\w+.yaml:\d+: .*{cause}"):
        generate(tmp_path)


def test_a_rules_helper_cannot_call_a_primitive(tmp_path):
    head = "from .primitives import grown\ndef again(x: Tensor, w: Tensor) -> Tensor:\n"
    code = f'{head}    """Doc."""\n    return grown(x, w, 1.0)\n'
    write_spec(tmp_path, TOY.replace(RULE, "w: again(x, grad)"), code)
    with pytest.raises(SpecError, match=r"^spec/growth/.*:\d+: these modules need each other"):
        generate(tmp_path)


def test_a_spec_saved_on_windows_reads_the_same(tmp_path):
    spec = write_spec(tmp_path)
    plain = generate(tmp_path)
    for path in [*spec.glob("*/*.yaml"), *spec.glob("*/*.py")]:
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert generate(tmp_path) == plain


def test_the_generator_names_no_op():
    names = set()
    for path in (r.ROOT / "spec").glob("*/op.yaml"):
        names |= yaml.safe_load(path.read_text()).get("primitives", {}).keys()
    for path in (r.ROOT / "python/opgen").glob("*.py"):
        if path.name != "vocabulary.py":
            assert not names & set(re.findall(r"\w+", path.read_text())), path
