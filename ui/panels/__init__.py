"""The cards and tabs of the window, one file each."""
