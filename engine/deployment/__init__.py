"""A decision put to work: applied to new cases, and checked once their outcomes are known."""
