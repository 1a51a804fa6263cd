"""Cutline: see what a classifier's threshold does, and choose one."""

from cutline._apply import apply
from cutline._report import report
from cutline._show import show

__all__ = ["apply", "report", "show"]
