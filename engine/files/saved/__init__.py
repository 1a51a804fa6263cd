"""The .cutline format."""
