"""What the scripts share: running commands, and setting up Python and R."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

R_PACKAGES = """
    torch testthat lintr knitr rmarkdown jsonlite ps safetensors png jpeg remotes pkgbuild pkgload
""".split()


def run(*command: str | Path, cwd: Path = ROOT, **variables: str) -> None:
    """Run a command, and stop the script if it fails."""
    print("$", *command, flush=True)
    if code := subprocess.run(command, cwd=cwd, env=os.environ | variables).returncode:
        sys.exit(code)


def python_with(folder: str, *requirements: str) -> Path:
    """The interpreter of a virtual environment in the checkout that has these installed."""
    python = ROOT / folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        run(sys.executable, "-m", "venv", ROOT / folder)
    run(python, "-m", "pip", "install", "--quiet", *requirements)
    return python


def r_says(condition: str) -> bool:
    return subprocess.run(["Rscript", "-e", f"quit(status = !({condition}))"]).returncode == 0


def set_up_r(python: Path) -> bool:
    """Put an R on PATH that has the packages and rpy2, if one can be had."""
    if shutil.which("Rscript"):
        run("Rscript", "scripts/install-packages.R", *R_PACKAGES)
        run(python, "-m", "pip", "install", "--quiet", "rpy2", RPY2_CFFI_MODE="ABI")
        return True
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        return False
    prefix = ROOT / ".r"
    if not (prefix / "bin/Rscript").exists():
        packages = [*(f"r-{name}" for name in R_PACKAGES), "rpy2", "pandoc", "qpdf"]
        # This older torch lets R's BLAS override its own, and OpenBLAS then crashes it.
        packages.append("libblas=*=*netlib")
        run(conda, "create", "--yes", "--quiet", "--prefix", prefix, "-c", "conda-forge", *packages)
    os.environ["PATH"] = f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
    os.environ["STYLEGANFIX_RPY2_PYTHON"] = str(prefix / "bin/python")
    return True


def set_up_backend() -> bool:
    """Install torch for R's native backend, if it is missing and can be downloaded."""
    if not r_says("torch::torch_is_installed()"):
        subprocess.run(["Rscript", "-e", "options(timeout = 1200); torch::install_torch()"])
    return r_says("torch::torch_is_installed()")
