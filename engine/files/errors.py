"""The failure that is a question for the user."""

from engine.cases import Reading
from engine.errors import InputError


class Unclear(InputError):
    """The table can be read, but only the user can say how. `reading` holds what is settled."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading
