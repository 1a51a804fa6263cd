"""Dialogs. None blocks the event loop, and each is imported only when it is opened."""
