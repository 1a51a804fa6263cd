"""The View menu."""

from engine.text.sentences import Text
from ui.panels.dot_actions import ZOOM_STEP, DotChoice, dot_choices
from ui.panels.tabs import TABS
from ui.shell.actions.action import Action, Menu
from ui.shell.actions.language import CLINICAL_WORDS, LANGUAGES
from ui.shell.parts import Parts
from ui.theme import THEMES


def _theme(name: str) -> Action:
    text = {"light": Text("&Light theme"), "dark": Text("&Dark theme"), "projector": Text("Pro&jector theme")}[name]
    return Action(
        f"theme.{name}",
        text,
        lambda p: p.appearance.prefer(theme=name),
        is_checked=lambda p: p.preferences.theme == name,
    )


def _tab(index: int) -> Action:
    return Action(f"tab.{index}", TABS[index].title, lambda p: p.stage.tabs.open_tab(index), (f"Ctrl+{index + 1}",))


def _dots(name: str, *keys: str) -> Action:
    def choice(parts: Parts) -> DotChoice:
        return next(each for each in dot_choices(parts.shown) if each.name == name)

    return Action(
        name,
        lambda p: choice(p).text(),
        lambda p: choice(p).run(),
        keys,
        lambda p: choice(p).is_enabled(),
        lambda p: choice(p).is_checked(),
    )


MENU = Menu(Text("&View"), (
    Action("present", Text("&Present"), lambda p: p.presenter.toggle(framed=False), ("F5",)),
    Action("show_all", Text("Show &every panel"), lambda p: p.shown.change(hidden=frozenset(), spotlight=None),
           is_enabled=lambda p: p.shown.settings.display.hidden or p.shown.settings.display.spotlight),
    None,
    *map(_theme, THEMES),
    Action("larger", Text("L&arger text"), lambda p: p.appearance.resize_text(1), ("Ctrl+.", "Ctrl+]")),
    Action("smaller", Text("S&maller text"), lambda p: p.appearance.resize_text(-1), ("Ctrl+,", "Ctrl+[")),
    Action("motion", Text("Animate chan&ges"),
           lambda p: p.appearance.prefer(has_motion=not p.preferences.has_motion),
           is_checked=lambda p: p.preferences.has_motion),
    None,
    CLINICAL_WORDS,
    LANGUAGES,
), by_key=(
    *map(_tab, range(len(TABS))),
    Action("next_view", Text("Next tab"), lambda p: p.stage.tabs.turn(1), ("Ctrl+Tab", "F6")),
    Action("previous_view", Text("Previous tab"), lambda p: p.stage.tabs.turn(-1), ("Ctrl+Shift+Tab", "Shift+F6")),
    _dots("gather", "Ctrl+U"),
    _dots("gather_per_thousand", "Ctrl+Shift+U"),
    Action("zoom_in", Text("Zoom &in"), lambda p: p.stage.dots.plot.zoom_by(ZOOM_STEP), ("Ctrl++", "Ctrl+=")),
    Action("zoom_out", Text("Zoom &out"), lambda p: p.stage.dots.plot.zoom_by(1 / ZOOM_STEP), ("Ctrl+-",)),
    Action("zoom_whole", Text("Show the &whole axis"), lambda p: p.shown.change(zoom=(0.0, 1.0)), ("Ctrl+0",)),
))  # fmt: skip
