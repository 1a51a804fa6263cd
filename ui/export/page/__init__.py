"""The web page whose cutoff drags. Its figures, sentences and places are worked out here, for its script to look up."""
