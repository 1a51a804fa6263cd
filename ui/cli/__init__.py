"""The arguments and the commands."""
