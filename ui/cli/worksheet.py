"""`cutline export` for a lesson on paper."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def write_if_asked(options: argparse.Namespace) -> bool:
    return False
