"""Install what is needed, then run Cutline from this checkout.

python3 packaging/launch.py [ARGUMENTS]         the program, with the arguments of `cutline`
python3 packaging/launch.py test [ARGUMENTS]    the tests, with the arguments of pytest;
                                                first `--wine-qt` for the Qt of `build --windows`
python3 packaging/launch.py build [--help]      a double-click app, zipped and tested, in dist/

An old Python must be able to parse this file, in order to be told that it is too old.
"""

import sys

OLDEST_PYTHON = (3, 11)


def main() -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        print(
            f"cutline: This is Python {sys.version.split()[0]}, and Cutline needs 3.11 or later. "
            "Install a newer Python, and run this command with it.",
            file=sys.stderr,
        )
        return 1
    from bootstrap.commands import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
