"""The command line and the window. They show values and compute no statistics."""

import os

from ui import processor

processor.choose_sort(processor.description(), os.environ)  # here, to come before any import of numpy
