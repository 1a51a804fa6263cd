"""Gets a bare Python ready to run Cutline. Uses the standard library only."""
