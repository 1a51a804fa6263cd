"""Imported before numpy, this sets it up as the program's entry point does."""

from ui.cli.entry import set_up_numpy

set_up_numpy()
