"""The command line. With no command, it checks every op on this machine."""

import argparse
import sys

from . import _self_check
from ._generator import commands
from ._runtime.errors import ArgumentError


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "python -m styleganfix", description="With no command, check every op on this machine."
    )
    commands.add_to(parser)
    options = parser.parse_args(arguments)
    if "run" not in options:
        return _self_check.main()
    try:
        options.run(options)
    except (ArgumentError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
