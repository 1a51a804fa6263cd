"""Imported before numpy, this sets it up as the program's entry point does."""

import os

from ui.cli import processor

processor.choose_sort(processor.description(), os.environ)
