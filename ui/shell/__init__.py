"""The application and its window, where the parts are wired together."""
