"""A data set under the user's settings, as the frozen results that everything shows."""
