"""This module finds what a scene asks for but its frame cannot show, so that the editor can say so."""

from engine.analysis.dot_counts import dot_counts
from engine.teaching.figures import COUNTS
from engine.teaching.lessons import FIGURE
from engine.teaching.story import Shot, check_figures
from engine.text.errors import InputError
from engine.text.sentences import tr
from ui.frames.layout import Room, lay_out, parts_of
from ui.wording.stories import part_names


def fault_of(shot: Shot, room: Room) -> str:
    """Return the fault that matters most, or an empty text."""
    try:
        check_figures(shot)
    except InputError as error:
        return error.text.written("window")
    scene, names = shot.scene, part_names()
    if scene.is_title:
        return ""
    shown, wanted = lay_out(scene, room, story=shot.continuity), parts_of(scene)
    for callout in scene.callouts:
        if callout.part not in wanted:
            return tr(
                'The callout "{text}" shows only if you tick {part}.', text=callout.text, part=names[callout.part]
            )
        if callout.part in scene.withheld:
            return tr('The callout "{text}" points at a panel that is withheld.', text=callout.text)
    if (trail := shot.continuity.trail) and trail[0] == trail[1]:
        return tr("No curve is drawn yet. Move the cutoff away from that of the scene before.")
    if "dots" in shown and scene.settings.display.gathered == 1:
        dots, whole = dot_counts(shot.results), shot.results.decision.listed
        quoted = FIGURE.findall(scene.caption)
        if not any(name.startswith("dots.") for name in quoted):
            for name in quoted:
                if name in COUNTS and getattr(dots, name) != getattr(whole, name):
                    typed = {"whole": f"{{{name}}}", "dots": f"{{dots.{name}}}"}
                    return tr("{whole} is not the count that the dots show. For that one, write {dots}.", **typed)
    if left_out := [names[part] for part in wanted if part not in shown and part in names]:
        return tr("This shape has no room for: {parts}.", parts=", ".join(left_out))
    if not room.is_wide and {"dots", "tab"} <= shown.keys():
        return tr("The other view is small in this shape. Untick {part} to give it room.", part=names["dots"])
    return ""
