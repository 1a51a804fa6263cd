"""Where every way of starting the program begins."""

import os

from ui.cli import processor


def run(words: list[str] | None = None) -> int:
    processor.choose_sort(processor.description(), os.environ)  # before numpy loads
    from ui.cli.commands import main

    return main(words)
