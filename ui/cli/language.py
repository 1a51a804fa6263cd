"""The language of a command."""

import argparse


def choose(words: list[str]) -> None:
    """Before the arguments are parsed, so that their help and refusals follow."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass
