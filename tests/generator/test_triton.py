"""The generator's `triton` kernels."""

import pytest

from opgen.__main__ import generate
from opgen.source import SpecError
from support.specs import TOY, write_spec

TABLE = """
kernels:
  triton:
    doc: Fused.
    grown: {run: "fused_grown(x, w, rate)"}
"""
LAUNCHERS = (
    "from .triton_maths import point\ndef fused_grown(x, w, rate): ...\ndef tiny_call(call): ...\n"
)
POINT = '''from torch import Tensor
def point(x: Tensor, rate: float, steep: bool) -> Tensor:
    """A point."""
    {}
'''


def generated(root, body="return (x * rate).exp()", table=TABLE, launchers=LAUNCHERS):
    spec = write_spec(root, TOY + table, POINT.format(body))
    (spec / "growth/triton_launch.py").write_text(launchers)
    return generate(root)


def test_only_python_sees_the_kernel_and_its_maths(tmp_path):
    files = generated(tmp_path)
    maths = files["python/styleganfix/_generated/growth/triton_maths.py"]
    assert "def point(x: tl.tensor, rate: tl.tensor, steep: tl.constexpr)" in maths
    assert "libdevice.exp(x * rate)" in maths
    assert "grown_on_triton" in files["python/styleganfix/_generated/growth/primitives.py"]
    for path, text in files.items():
        assert path.startswith(("python/", "spec/")) or "triton" not in text.lower(), path


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"body": "return x.cumsum(0)"}, "code.py:5: `cumsum` has no form in Triton"),
        ({"body": "return x if rate > 0 else -x"}, "code.py:5: .* a condition cannot depend"),
        ({"body": "return x.mul_(rate)"}, "code.py:5: .* `x` cannot be changed in place"),
        ({"table": TABLE.replace("fused_grown", "fast")}, r"op.yaml:\d+: unknown name `fast`"),
        ({"table": TABLE.replace("rate)", "rat)")}, r"op.yaml:\d+: unknown name `rat`"),
        ({"table": TABLE.replace(", rate)", ")")}, "`fused_grown` takes x, w, rate"),
        ({"table": TABLE.replace("(x,", "(x.contigous(),")}, "contigous"),
        ({"table": TABLE.replace("{run", "{needs: rat > 0, run")}, "unknown name `rat`"),
        ({"table": TABLE.replace("{run", "{needs: x.ndims > 0, run")}, "ndims"),
        ({"table": TABLE.replace("{run", "{pays: is_large(x), run")}, "unknown name `is_large`"),
        ({"table": TABLE.replace("{run", "{pays: rate, run")}, "`rate` is float, but bool"),
        ({"table": TABLE.replace("grown: ", "grwon: ")}, "grwon"),
        ({"launchers": LAUNCHERS.replace("point", "dot")}, "triton_launch.py:1: there is no `dot`"),
        ({"launchers": LAUNCHERS.replace("tiny_call", "other")}, "with `tiny_call`"),
    ],
)
def test_a_fault_is_reported_with_its_place(tmp_path, change, says):
    with pytest.raises(SpecError, match=says):
        generated(tmp_path, **change)
