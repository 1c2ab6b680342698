"""The command line. `python -m styleganfix` checks every op on this machine."""

import sys

from ._self_check import main

if __name__ == "__main__":
    sys.exit(main())
