"""Keeps numpy off its AVX-512 code on AMD's Zen 4, where that sorts several times slower than its AVX2 code."""

import os
import re
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path


def description() -> str:
    """What Linux or Windows calls the processor; empty elsewhere."""
    with suppress(OSError), Path("/proc/cpuinfo").open(encoding="ascii", errors="replace") as lines:
        return lines.read(200)
    return os.environ.get("PROCESSOR_IDENTIFIER", "")


def choose_sort(processor: str, variables: MutableMapping[str, str]) -> None:
    """numpy reads the variable once, when it is imported. Family 25 also holds Zen 3, which has no AVX-512 to lose."""
    is_slow = "AuthenticAMD" in processor and re.search(r"(?i)family\W+25\b", processor)
    if is_slow and "NPY_ENABLE_CPU_FEATURES" not in variables:  # numpy refuses the two together
        variables.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4 AVX512_ICL AVX512_SPR")
