"""The `cutline` command, and `python -m cutline`."""

import sys
from pathlib import Path


def run() -> int:
    """Put the application on the path, installed or in a checkout, and start it."""
    package = Path(__file__).resolve().parent
    installed = package / "_app"
    sys.path.insert(0, str(installed if installed.is_dir() else package.parent.parent))
    from ui.cli import entry

    return entry.run()


if __name__ == "__main__":
    sys.exit(run())
