"""The language and the vocabulary of a command. With no flag they are the source's own, whatever the system's are."""

import argparse
import gettext

from engine.text.catalogue import ENGLISH, SOURCE, Speech, use
from engine.text.errors import InputError
from engine.text.languages import codes_in, nearest, open_language
from engine.text.sentences import Text, Wording, tr
from ui.cli.terminal import tell
from ui.wording.languages import about_faults, folders, settings_folder

LANGUAGE, CLINICAL = "--language", "--clinical-words"

_OF_ARGPARSE = {
    "usage: ": Text("usage: "),
    "options": Text("options"),
    "positional arguments": Text("positional arguments"),
    "show this help message and exit": Text("show this help message and exit"),
    "expected one argument": Text("expected one argument"),
    "unrecognized arguments: %s": Text("unrecognized arguments: {words}", words="%s"),
    "the following arguments are required: %s": Text("the following arguments are required: {words}", words="%s"),
    "argument %(argument_name)s: %(message)s": Text(
        "argument {option}: {problem}", option="%(argument_name)s", problem="%(message)s"
    ),
    "invalid choice: %(value)r (choose from %(choices)s)": Text(
        "invalid choice: {value} (choose from {known})", value="%(value)r", known="%(choices)s"
    ),
}


def choose(words: list[str]) -> None:
    """Set the language before the arguments are parsed, so that their help and refusals are in it."""
    use(ENGLISH)
    vars(argparse)["_"] = gettext.gettext
    words = words[: words.index("--")] if "--" in words else words
    language, faults = SOURCE, list[Wording]()
    if (wanted := _wanted(words)) is not None:
        where = folders(settings_folder())
        code = nearest([wanted], where)
        if code is None:
            known = ", ".join(codes_in(where))
            refusal = Text('There is no language "{name}". Choose one of: {known}.', name=wanted, known=known)
            raise InputError("no_such_language", refusal)
        language, faults = open_language(code, where)
        vars(argparse)["_"] = _for_argparse  # it has no other hook
    use(Speech(language, CLINICAL in words))
    if faults:
        tell(str(about_faults(faults, 0)))
    for fault in faults:
        tell(str(fault))


def _for_argparse(english: str) -> str:
    """It has one value for a `%s`, so a translation that repeats that field cannot be used."""
    text = str(_OF_ARGPARSE.get(english, english))
    return text if text.count("%s") == english.count("%s") else english


def _wanted(words: list[str]) -> str | None:
    """The last one given. A flag with no value is left for the parser to refuse."""
    wanted = None
    for word, following in zip(words, [*words[1:], "-"], strict=False):
        if word.startswith(f"{LANGUAGE}="):
            wanted = word.partition("=")[2]
        elif word == LANGUAGE and not following.startswith("-"):
            wanted = following
    return wanted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("words"))
    group.add_argument(LANGUAGE, metavar="CODE", help=tr("the language of what is written, such as en, es or de"))
    group.add_argument(CLINICAL, action="store_true", help=tr("say sensitivity, PPV, prevalence and threshold"))
