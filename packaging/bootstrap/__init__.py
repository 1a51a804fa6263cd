"""Gets a bare Python ready to run Cutline. Uses the standard library only."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))  # for the application's own list of what Qt needs
