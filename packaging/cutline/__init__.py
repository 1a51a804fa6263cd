"""Cutline: see what a classifier's threshold does, and choose one.

`decide` chooses a cutoff and returns a `Decision`, and `load` opens a saved one. `report` gives every figure, `show`
opens the window, and `apply` flags new scores by a saved decision. None of them imports Qt into your process.
"""

from cutline._decision import Decision, apply, decide, load, report
from cutline._show import show

__all__ = ["Decision", "apply", "decide", "load", "report", "show"]
