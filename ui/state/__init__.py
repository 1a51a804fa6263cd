"""What the window holds: the open work, its results, the preferences and the workers."""
