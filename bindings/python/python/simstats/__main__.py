"""The `simstats` command."""

import signal
import sys

from . import _native


def main() -> None:
    # The program handles Ctrl-C itself, and Python's handler would add a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = "simstats" if sys.argv[0].endswith("__main__.py") else sys.argv[0]
    sys.exit(_native.main([program, *sys.argv[1:]]))


if __name__ == "__main__":
    main()
