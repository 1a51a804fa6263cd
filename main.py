"""Start Cutline from a checkout; it takes the same arguments as the `cutline` command."""

import sys

from ui.cli.entry import run

if __name__ == "__main__":
    sys.exit(run())
