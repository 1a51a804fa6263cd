"""Costs, and the cutoffs that they and other goals choose."""
