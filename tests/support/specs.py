"""Small specs for the generator's tests."""

import shutil

from .r import ROOT

TOY = (ROOT / "tests/generator/growth/op.yaml").read_text()


def write_spec(root, contract=TOY, code=None):
    """A spec of the shared folder and the toy op, whose `code.py` is given without its head."""
    shutil.copytree(ROOT / "spec/common", root / "spec/common", dirs_exist_ok=True)
    shutil.copytree(ROOT / "tests/generator/growth", root / "spec/growth", dirs_exist_ok=True)
    (root / "spec/growth/op.yaml").write_text(contract, encoding="utf-8")
    if code is not None:
        (root / "spec/growth/code.py").write_text(f'"""Code."""\n{code}', encoding="utf-8")
    return root / "spec"
