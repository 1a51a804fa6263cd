"""Cutline: see what a classifier's threshold does, and choose one."""
