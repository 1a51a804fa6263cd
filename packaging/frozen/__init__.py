"""The code that runs only inside a double-click app."""
