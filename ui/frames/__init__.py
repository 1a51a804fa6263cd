"""Composes the frames of a story, for figures, clips, the presenter and the editor alike."""
