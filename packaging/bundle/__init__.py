"""Builds the double-click apps: `python3 packaging/launch.py build`."""
