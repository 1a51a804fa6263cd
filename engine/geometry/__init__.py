"""Where things go in a picture: the axis, the dots and the curves."""
