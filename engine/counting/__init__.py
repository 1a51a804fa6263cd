"""The cumulative table of every cutoff, and its index."""
