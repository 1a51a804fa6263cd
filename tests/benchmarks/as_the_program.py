"""Imported before numpy, this sets it up as the program's entry point does."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
