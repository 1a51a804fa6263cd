"""A move with amounts at a million cases, as a ratio to the same move in the first release.

It needs git and that commit. Each side runs its own bench_window.py, in turns and in fresh processes.
"""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from targets import Targets

ROOT = Path(__file__).resolve().parents[2]
RELEASED, ROUNDS = "439eec5", 7
MOVE = """
from bench_window import *

if os.environ.get("BUSY_MACHINE"):
    time.perf_counter = time.thread_time
application(offscreen=not os.environ.get("DISPLAY"))
preferences.folder = lambda: Path(sys.argv[1])
app = Driver(Window(preferences.Preferences()), SIZE)
show(app, with_amounts(10**6), "outcomes")
print(np.median(moves(app, 200)), flush=True)
os._exit(0)
"""


def move(root, home):
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (root, root / "tests" / "benchmarks")))}
    return float(subprocess.check_output([sys.executable, "-c", MOVE, home], cwd=root, env=variables))


def main():
    with tempfile.TemporaryDirectory() as released, tempfile.TemporaryDirectory() as homes:
        packed = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(released)
        pairs = [[move(root, Path(homes, root.name)) for root in (Path(released), ROOT)] for _ in range(ROUNDS)]
    then, now = map(statistics.median, zip(*pairs, strict=True))
    print(f"a move with amounts, at a million cases: {now:.1f} ms, and {then:.1f} ms at {RELEASED}")
    targets = Targets()
    targets.at_most(f"against {RELEASED}", statistics.median(now / then for then, now in pairs), 1.15)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
