"""Run every benchmark of speed and memory, each in its own process: .venv/bin/python tests/benchmarks/run.py

Exits with the number of benchmarks that missed a target. The launch is timed for each app that has been built.
"""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def run(script, *arguments, python=sys.executable, **environment):
    print(f"\n== {script}", *arguments, *(f"{name}={value}" for name, value in environment.items()), flush=True)
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (ROOT, ROOT / "packaging"))), **environment}
    return subprocess.run([python, HERE / script, *arguments], cwd=ROOT, env=variables).returncode != 0


def main():
    failed = [
        run("bench_table.py"),
        run("bench_gain.py"),
        run("bench_window.py"),
        run("bench_window.py", "--only=views", "--only=amounts", QT_SCALE_FACTOR="2"),
        run("bench_move.py"),
        run("bench_dots.py"),
        run("bench_report.py", "--huge"),
        run("bench_function.py"),
        run("bench_lists.py"),
        run("bench_periods.py"),
        run("bench_segments.py"),
        run("bench_features.py"),
        run("bench_grading.py"),
        run("bench_story.py"),
    ]
    for system, flags in (("linux", []), ("windows", ["--windows"])):
        if any((ROOT / "dist").glob(f"*-{system}-*.zip")):
            failed.append(run("bench_launch.py", *flags, python=ROOT / "build/environment/bin/python"))
        else:
            print(f"\nThe launch of the {system} app was not timed: build it first.")
    return sum(failed)


if __name__ == "__main__":
    sys.exit(main())
