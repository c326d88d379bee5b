"""The ekd command."""

import signal
import sys

from ._native import run_program


def main() -> int:
    # The program answers Ctrl-C itself, so Python must not raise an exception for it afterwards.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(["ekd", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
