"""The `errand` command, also run as `python -m errand`."""

import sys

from . import _native


def main() -> None:
    """Runs the command line in `sys.argv`, and exits with its status."""
    sys.exit(_native.command([sys.executable, "-m", "errand"], sys.argv[1:]))


if __name__ == "__main__":
    main()
