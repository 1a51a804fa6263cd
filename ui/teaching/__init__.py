"""Lessons, the sandbox, scenes and the presenter."""
