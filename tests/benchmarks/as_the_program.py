"""Imported before numpy, this sets it up as the program's entry point does."""

import os

from ui.cli import processor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
processor.choose_sort(processor.description(), os.environ)
