"""Sets up `.venv` and trains the Python GAN. Its arguments go to examples/gan.py."""

import sys
from pathlib import Path

from workbench import ROOT, python_with, run

python = python_with(".venv", "--editable", ".[examples]")
run(python, ROOT / "examples/gan.py", *sys.argv[1:], cwd=Path.cwd())
