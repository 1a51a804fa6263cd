"""The choices of words in the View menu."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.files.atomic import replacing
from engine.text.catalogue import speech, use
from engine.text.conventions import own_name, wider
from engine.text.errors import InputError
from engine.text.languages import codes_in
from engine.text.sentences import Text, Verbatim, tr
from ui.dialogs.base import choose_target
from ui.shell.actions.action import Action, Menu
from ui.shell.parts import Parts
from ui.shell.speech import speak
from ui.state import preferences
from ui.widgets.controls import literal
from ui.widgets.requests import show_refusal
from ui.wording import languages


def _is_idle(parts: Parts) -> bool:
    """An export must not change its words halfway."""
    return not parts.activity.is_busy and not parts.presenter.is_on


def _choose(code: str, parts: Parts) -> None:
    parts.preferences.prefer(language=code)
    parts.reword(partial(speak, code, speech().is_clinical))


def _switch_vocabulary(parts: Parts) -> None:
    other = replace(speech(), is_clinical=not speech().is_clinical)
    parts.preferences.prefer(has_clinical_words=other.is_clinical)
    parts.reword(partial(use, other))


def _write_template(parts: Parts) -> None:
    def write(path: Path) -> None:
        from engine.text.template import template_for

        try:
            text = template_for(path.stem, languages.SHIPPED, preferences.folder())
            with replacing(path) as draft:
                draft.write_bytes(text)
        except InputError as error:
            show_refusal(parts.window, error)
            return
        parts.exporter.wrote.emit(
            tr(
                "Wrote {path}. Translate it, keep it in {folder} under its language's code, such as fr.po, "
                "and choose it in this menu.",
                path=path,
                folder=preferences.folder(),
            )
        )

    code = wider(speech().language.code)[-1]
    suggestion = preferences.folder() / f"{'fr' if code == 'en' else code}.po"
    choose_target(parts.window, {tr("Translation"): ".po"}, suggestion, write)


def _language(code: str, known: list[str]) -> Action:
    def is_in_use(_: Parts) -> bool:
        return code == next((each for each in wider(speech().language.code) if each in known), None)

    return Action(
        f"language.{code}", Verbatim(literal(own_name(code))), partial(_choose, code), (), _is_idle, is_in_use
    )


def _entries() -> tuple[Action | None, ...]:
    known = codes_in(languages.folders(preferences.folder()))
    caveat = Text("The built-in translations are a model's, unchecked by a native speaker")
    return (
        Action("language.system", Text("Follow the &system"), partial(_choose, ""), (), _is_idle,
               lambda p: not p.preferences.language),
        None,
        *(_language(code, known) for code in known),
        None,
        Action("language.caveat", caveat, lambda _: None, is_enabled=lambda _: False),
        Action("language.template", Text("Write a &template to translate…"), _write_template,
               is_enabled=lambda _: codes_in([languages.SHIPPED])[1:]),
    )  # fmt: skip


LANGUAGES = Menu(Text("Lang&uage"), (), "language", _entries)
CLINICAL_WORDS = Action(
    "clinical_words", Text("&Clinical words"), _switch_vocabulary, (), _is_idle, lambda _: speech().is_clinical
)
