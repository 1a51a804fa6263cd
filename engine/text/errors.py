"""The failures that are the user's to put right, as opposed to bugs."""

from engine.text.sentences import Paragraph, Text, Wording


class InputError(Exception):
    """Bad input. Programs read its `code` and `values`; its sentences name the cause and what to do."""

    def __init__(self, code: str, *sentences: Wording) -> None:
        super().__init__(code)
        self.code, self.text = code, Paragraph(sentences)

    @property
    def values(self) -> dict[str, object]:
        return self.text.values

    def __str__(self) -> str:
        return str(self.text)


def no_memory() -> InputError:
    return InputError(
        "no_memory", Text("There is not enough memory for that. Close other programs, or try fewer cases.")
    )
