"""The arithmetic of cutoffs: numpy only, with no window."""
