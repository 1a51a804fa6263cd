"""Launch to first paint of the packaged app, as a ratio to a bare pyqtgraph window packaged the same way.

    python3 packaging/launch.py build [--windows]
    build/environment/bin/python tests/benchmarks/bench_launch.py [--windows]

Linux only. Both programs are timed from outside, in turns, by watching the pixels of a private X display.
"""

import mmap
import statistics
import struct
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "packaging"))

from targets import Targets

from bootstrap.project import BUILD
from bundle.archive import pack, unpack
from bundle.freezing import freeze
from bundle.screen import screen
from bundle.target import PROGRAMS, Target
from bundle.wine import Wine

ROUNDS = 15
BARE_WINDOW = """
import pyqtgraph as pg

app = pg.mkQApp()
pg.setConfigOptions(antialias=True)
plot = pg.PlotWidget()
plot.plot([1, 3, 2, 4])
plot.resize(plot.screen().availableSize() * 0.85)
plot.show()
app.exec()
"""


def is_painted(pixels):
    """A blank window has a colour or two; smoothed lines and text have many. The format is XWD."""
    header, height, row_bytes, colours = (struct.unpack_from(">I", pixels, at)[0] for at in (0, 20, 48, 76))
    starts = [header + 12 * colours + row_bytes * (height * percent // 100) for percent in range(20, 70, 5)]
    return len(set(b"".join(pixels[start : start + row_bytes : 4] for start in starts))) > 12


def wait_until(is_done):
    deadline = time.perf_counter() + 60
    while not is_done():
        assert time.perf_counter() < deadline, "the screen did not change"
        time.sleep(0.004)


def launch(visitor, program, pixels):
    wait_until(lambda: not is_painted(pixels))
    start = time.perf_counter()
    process = visitor.start(program)
    try:
        wait_until(lambda: is_painted(pixels))
        return time.perf_counter() - start
    finally:
        process.kill()
        process.stdout.close()
        process.stderr.close()
        process.wait()


def main():
    with tempfile.TemporaryDirectory() as name, screen("-fbdir", name):
        scratch, target = Path(name), Wine() if "--windows" in sys.argv else Target()
        scratch.chmod(0o755)
        bare = BUILD / f"bare-{target.system}"
        if not (bare / "bare.zip").exists():
            (scratch / "bare.py").write_text(BARE_WINDOW)
            pack(freeze(target, scratch / "bare.py", bare).folder, bare / "bare.zip")
        shipped = max((BUILD.parent / "dist").glob(f"*[0-9]-{target.system}-*.zip"), key=lambda p: p.stat().st_mtime)
        times = {"bare": [], "cutline": []}
        unpack(bare / "bare.zip", scratch / "bare")
        unpack(shipped, scratch / "cutline")
        with (scratch / "Xvfb_screen0").open("rb") as file, target.visitor(scratch / "home") as visitor:
            pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            for _ in range(ROUNDS + 1):
                for which, taken in times.items():
                    taken.append(launch(visitor, scratch / which / "Cutline" / PROGRAMS[target.system][0], pixels))
    for title, pick in (("median", statistics.median), ("fastest", min)):
        base, ours = (pick(taken[1:]) for taken in times.values())  # the first round fills the caches
        print(f"{title} of {ROUNDS}: bare window {base:.2f} s, Cutline {ours:.2f} s, ratio {ours / base:.2f}")
    targets, ratios = Targets(), [ours / base for base, ours in zip(*times.values(), strict=True)]
    targets.at_most("first paint against the bare window, the median pair", statistics.median(ratios[1:]), 1.4)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
