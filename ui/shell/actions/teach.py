"""The commands of the Learn and Story modes, whose menus open from the side panel."""

from engine.source import Source
from engine.teaching.lessons import built_in_stories, in_language
from engine.text.sentences import BuiltIn, Text
from ui.shell.actions.action import Action, Menu
from ui.shell.parts import Parts
from ui.widgets.requests import show_refusal


def _story(name: str, title: str) -> Action:
    return Action(f"story.{name}", BuiltIn(title), lambda p: p.loader.open(Source(story=name), p.side.edit_story))


def _stories() -> tuple[Action, ...]:
    return tuple(_story(name, each.title) for name, each in built_in_stories().items())


def _write_lesson(parts: Parts) -> None:
    parts.side.turn_to("scenes")
    parts.side.scenes.add_lesson()


def _worksheets(parts: Parts) -> None:
    from ui.teaching.printing import WorksheetDialog

    if _is_free_of_tests(parts):
        WorksheetDialog(parts.window, parts.exporter, parts.side.lessons.units).open()


def _teachers_page(parts: Parts) -> None:
    from ui.teaching.guide import save_teachers_page

    lessons = [in_language(unit.lesson) for unit in parts.side.lessons.shelf.units if unit.lesson]
    if _is_free_of_tests(parts):
        save_teachers_page(parts.window, parts.exporter, lessons)


def _gradebook(parts: Parts) -> None:
    from ui.teaching.gradebook.dialog import choose_folder

    if _is_free_of_tests(parts):
        choose_folder(parts.window, parts.document, parts.loader)


def _set_assignment(parts: Parts) -> None:
    from ui.teaching.assigning import AssignmentDialog

    AssignmentDialog(parts.window, parts.loader, parts.side.lessons.own_work, parts.exporter.wrote.emit).open()


def _is_free_of_tests(parts: Parts) -> bool:
    parts.side.lessons.journal.refresh()
    if refusal := parts.side.lessons.journal.refusal():
        show_refusal(parts.window, refusal)
    return refusal is None


def _may_show_key(parts: Parts) -> bool:
    return not (parts.side.has_made("lessons") and parts.side.lessons.keeps_key)


LEARN = Menu(Text("Learn"), (
    Action("hand_in", Text("&Hand in…"), lambda p: p.side.lessons.shelf.hand_in()),
    None,
    Action("teachers_page", Text("&Teacher's page…"), _teachers_page, is_enabled=_may_show_key),
    Action("write_lesson", Text("W&rite a lesson"), _write_lesson, is_enabled=_may_show_key),
    Action("set_assignment", Text("&Set an assignment…"), _set_assignment, is_enabled=_may_show_key),
    Action("worksheets", Text("&Worksheets…"), _worksheets, is_enabled=_may_show_key),
    Action("gradebook", Text("&Gradebook…"), _gradebook, is_enabled=_may_show_key),
), "learn", by_key=(
    Action("lessons", Text("Lessons"), lambda p: p.side.toggle("lessons"), ("Ctrl+L",)),
    Action("sandbox", Text("Sandbox"), lambda p: p.side.toggle("sandbox"), ("Ctrl+K",)),
))  # fmt: skip
STORY = Menu(Text("Story"), (
    Menu(Text("Open a stor&y"), (), "stories", _stories),
    Action("present_framed", Text("Present in a 16:9 &frame"), lambda p: p.presenter.toggle(framed=True),
           ("Shift+F5",)),
), "story", by_key=(
    Action("scenes", Text("Story"), lambda p: p.side.toggle("scenes"), ("Ctrl+Shift+M",)),
    Action("add_scene", Text("&Add this view as a scene"),
           lambda p: p.side.add_scene(p.presenter.audience.scene if p.presenter.is_on else None), ("Ctrl+M",)),
    Action("edit_story", Text("&Edit the story"), lambda p: p.side.edit_story(), ("Ctrl+Shift+T",)),
))  # fmt: skip
