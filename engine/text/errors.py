"""The failures that are the user's to mend, as opposed to bugs."""


class InputError(Exception):
    """Bad input. The message is one plain paragraph that names the cause and the mend."""
