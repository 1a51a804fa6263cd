"""Opening, saving, exporting and recovering from the window: the questions, the workers and the messages."""
