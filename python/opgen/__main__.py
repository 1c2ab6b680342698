"""The command line: `python -m opgen` writes the generated files, `--check` only compares."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from . import emit_docs, emit_python, emit_r, emit_samples, emit_script, names
from .check import check
from .load import load
from .source import SpecError, all_faults

_FOLDERS = (f"{emit_python.FOLDER}/**/*.py", "spec/*/*.pyi", "R/*.R", "man/*.Rd")


def generate(root: Path) -> dict[str, str]:
    """The text of every generated file, by its path below `root`."""
    with all_faults():
        program = check(load(root / "spec"))
    flat_names = names.flat_names(program, names.used_in_r(root / emit_r.FOLDER))
    emitters = (emit_python, emit_script, emit_r, emit_samples, emit_docs)
    return {k: text for each in emitters for k, text in each.emit(program, flat_names).items()}


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m opgen", description="Generate both packages.")
    parser.add_argument(
        "root", nargs="?", type=Path, default=Path(), help="the folder that holds spec/"
    )
    parser.add_argument(
        "--check", action="store_true", help="change nothing, and fail if a file is stale"
    )
    options = parser.parse_args(arguments)
    root: Path = options.root
    if not (root / "spec").is_dir():
        parser.error(f"there is no spec/ in {root.resolve()}")
    try:
        wanted = {root / path: text for path, text in generate(root).items()}
    except SpecError as error:
        print(error, file=sys.stderr)
        return 2

    changed = [path for path, text in wanted.items() if not path.exists() or _read(path) != text]
    orphans = [
        path
        for pattern in _FOLDERS
        for path in root.glob(pattern)
        if path not in wanted and "Generated from spec/" in _read(path).partition("\n")[0]
    ]
    if options.check:
        for path in changed + orphans:
            print(f"{path} is stale: run `python -m opgen`", file=sys.stderr)
        return 1 if changed or orphans else 0
    for path in changed:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(wanted[path], encoding="utf-8", newline="\n")
    for path in orphans:
        path.unlink()
    print(f"{len(changed)} written, {len(orphans)} removed, {len(wanted) - len(changed)} current")
    return 0


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


if __name__ == "__main__":
    sys.exit(main())
