"""The script that `show` starts: run Cutline on a temporary file, then remove the file."""

import runpy
import sys
from contextlib import suppress
from pathlib import Path

if __name__ == "__main__":
    handed_over = Path(sys.argv[1])
    try:
        runpy.run_path(str(Path(__file__).with_name("__main__.py")), run_name="__main__")
    finally:
        with suppress(OSError):
            handed_over.unlink()
            (handed_over.parent / "in-use").unlink()
            handed_over.parent.rmdir()
