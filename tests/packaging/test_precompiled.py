import os
import subprocess
import sys

from bootstrap.project import ROOT

WRITE = "import sys, pathlib; from frozen import precompiled; precompiled.write(pathlib.Path(sys.argv[1]))"
START = """
import dataclasses, pathlib, sys
from frozen import precompiled

precompiled.load(pathlib.Path(sys.argv[1]))
compiled = []
sys.addaudithook(lambda event, details: event == "compile" and details[1] == "<dataclass>" and compiled.append(1))
import ui.shell.app
from engine.cases import Reading

at_start = len(compiled)
Late = dataclasses.make_dataclass("Late", ["unforeseen"])
print(at_start, bool(compiled), Reading("p") == Reading("p") != Reading("q"), Late(1))
"""


def test_the_window_starts_without_compiling_a_dataclass_and_later_ones_are_compiled_as_usual(tmp_path):
    def run(script):
        variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, ROOT / "packaging")))}
        return subprocess.check_output([sys.executable, "-c", script, tmp_path], env=variables, text=True)

    run(WRITE)
    assert run(START).strip() == "0 True True Late(unforeseen=1)"
