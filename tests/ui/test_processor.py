import os
import subprocess
import sys
from pathlib import Path

import pytest

from ui.cli.processor import choose_sort

ZEN_4 = "processor\t: 0\nvendor_id\t: AuthenticAMD\ncpu family\t: 25\nmodel\t\t: 17\n"


@pytest.mark.parametrize(
    ("processor", "is_changed"),
    [
        (ZEN_4, True),
        ("AMD64 Family 25 Model 97 Stepping 2, AuthenticAMD", True),
        ("AMD64 Family 26 Model 25 Stepping 0, AuthenticAMD", False),
        ("processor\t: 0\nvendor_id\t: GenuineIntel\ncpu family\t: 6\nmodel\t\t: 25\n", False),
        ("", False),
    ],
)
def test_only_the_family_with_the_slow_sort_is_changed(processor, is_changed):
    variables = {}
    choose_sort(processor, variables)
    assert bool(variables) == is_changed


@pytest.mark.parametrize("name", ["NPY_ENABLE_CPU_FEATURES", "NPY_DISABLE_CPU_FEATURES"])
def test_a_choice_of_the_user_stands(name):
    variables = {name: ""}
    choose_sort(ZEN_4, variables)
    assert variables == {name: ""}


def test_the_choice_comes_before_numpy_and_numpy_takes_it():
    script = (
        "import os, sys, ui.cli.entry; assert 'numpy' not in sys.modules; "
        "assert 'NPY_DISABLE_CPU_FEATURES' not in os.environ; "
        f"ui.cli.processor.choose_sort({ZEN_4!r}, os.environ); "
        "from numpy.lib.introspect import opt_func_info; "
        "print(*{loop['current'] for loops in opt_func_info().values() for loop in loops.values()})"
    )
    variables = {name: value for name, value in os.environ.items() if not name.startswith("NPY_")}
    root = Path(__file__).parents[2]
    used = subprocess.check_output([sys.executable, "-c", script], cwd=root, env=variables, text=True)
    assert used.strip()
    assert "X86_V4" not in used
    assert "AVX512" not in used
