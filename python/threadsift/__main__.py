"""The `threadsift` command."""

import os
import sys

from . import _core


def main() -> int:
    return _core.run([os.fsencode(word) for word in sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
