"""Exports. They draw with the window's own widgets, from the same results, and need no display."""
