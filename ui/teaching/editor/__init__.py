"""The editor of a story: the frame, its timeline, and the fields of the chosen scene."""
