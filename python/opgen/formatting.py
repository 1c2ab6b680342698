"""Formats generated Python with ruff."""

import subprocess
import sys

WIDTH = 100


def formatted(code: str, width: int = WIDTH, is_stub: bool = False) -> str:
    return _ruff(code, width, "format", f"--stdin-filename=code.py{'i' * is_stub}")


def tidied(code: str) -> str:
    """With sorted imports, and without unused imports or brackets."""
    sources = "--config=lint.isort.known-first-party=['styleganfix']"
    return _ruff(code, WIDTH, "check", "--select=I,F401,UP034", "--fix-only", sources)


def _ruff(code: str, width: int, *command: str) -> str:
    options = ["--isolated", "--quiet", "--no-cache", f"--line-length={width}", "-"]
    run = [sys.executable, "-m", "ruff", *command, *options]
    done = subprocess.run(run, input=code, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return done.stdout
