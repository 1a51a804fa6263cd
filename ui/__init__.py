"""The command line and the window. They show values and compute no statistics."""
