"""Finds every text that a user reads, and keeps the shipped catalogues in step with them."""
