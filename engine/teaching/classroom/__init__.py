"""From a learner's tries to a class's marks."""
