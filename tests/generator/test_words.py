"""Every word, and seeded random programs, give Python's result in R and in TorchScript."""

import os
import random
import runpy
from pathlib import Path

import pytest

from opgen import vocabulary
from opgen.signatures import read_signature
from support import r
from support.calls import needs_torchscript
from support.script import compile_script
from support.targets import HEAD, RAISES, Helpers, in_r, outcome

WORDS = runpy.run_path(str(Path(__file__).with_name("words.py")))
DRAW = runpy.run_path(str(Path(__file__).with_name("programs.py")))["programs"]
SEED = int(os.environ.get("STYLEGANFIX_SEED", 0))
BODIES = {
    **{f"plain_{n}": f"\n    return {each}\n" for n, each in enumerate(WORDS["OUTSIDE_KERNELS"])},
    **{f"kernel_{n}": f"\n    return {each}\n" for n, each in enumerate(WORDS["IN_KERNELS"])},
    **{f"drawn_{n}": body for n, body in enumerate(DRAW(random.Random(SEED), rounds=6))},
}
PLAIN, KERNELS, DRAWN = ([name for name in BODIES if name[0] == first] for first in "pkd")
TABLES = [
    getattr(vocabulary, name)
    for name in ("FUNCTIONS", "METHODS", "LIST_METHODS", "ATTRIBUTES", "CONSTANTS")
]


@pytest.fixture(scope="module")
def helpers(tmp_path_factory):
    code = WORDS["STATEMENTS"] + "".join(HEAD.format(k) + body for k, body in BODIES.items())
    return Helpers(tmp_path_factory.mktemp("words"), code)


def assert_pythons(helpers, found):
    """Values, shapes and dtypes are the same, and a program raises in all targets or in none."""
    wrong = []
    for name, result in found.items():
        expected = helpers.in_python(name)
        error = 1e-6 if "float32" in expected or ".float()" in BODIES.get(name, "") else 1e-12
        near = [
            pytest.approx(each, error, error, nan_ok=True) if type(each) is float else each
            for each in expected
        ]
        if result != near:
            code = BODIES.get(name, name).rpartition("else None\n    ")[2]
            wrong.append(f"{code}    Python: {expected}\n    found: {result}")
    assert not wrong, "\n".join(wrong)


def test_the_formulas_use_every_word(helpers):
    def used(called):
        uses = (helpers.program.uses[f"growth.code.{name}"] for name in ["statements", *called])
        return {id(word) for each in uses for _, word, _ in each.words}

    outside, inside = used(PLAIN), used(KERNELS)
    words = [pair for table in TABLES for pair in table.items()]
    assert [name for name, word in words if id(word) not in (outside if word.r else inside)] == []


def test_every_signature_can_be_read():
    forms = {form for table in TABLES for word in table.values() for form in word.takes.split(";")}
    assert all(map(read_signature, forms))


def test_the_formulas_and_most_drawn_programs_give_a_value(helpers):
    assert [name for name in PLAIN + KERNELS if helpers.in_python(name) == RAISES] == []
    assert 0.1 < sum(helpers.in_python(name) == RAISES for name in DRAWN) / len(DRAWN) < 0.4


def test_the_r_parses(helpers, tmp_path):
    r.need_r()
    (tmp_path / "words.R").write_text(helpers.as_r(without=KERNELS))
    count = r.run(["Rscript", "-e", 'cat(length(parse("words.R")))'], cwd=tmp_path)
    assert int(count) == len(PLAIN + DRAWN) + 2


@needs_torchscript
def test_torchscript_gives_pythons_results(helpers):
    unit = compile_script(helpers.as_script(without=PLAIN))
    called = ["statements", *KERNELS, *DRAWN]
    assert_pythons(helpers, {name: outcome(unit.find_function(name)) for name in called})


def test_r_gives_pythons_results(r_worker, helpers):
    called = ["statements", *PLAIN, *DRAWN]
    assert_pythons(helpers, in_r(r_worker, helpers.as_r(without=KERNELS), called, False))


def test_torchscript_in_r_gives_pythons_results(r_worker, helpers):
    called = ["statements", *KERNELS, *DRAWN]
    assert_pythons(helpers, in_r(r_worker, helpers.as_script(without=PLAIN), called, True))
