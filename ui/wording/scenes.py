"""What a scene is called until the user names it, and what a story is called while it has no file."""

from engine.analysis.work import Scene
from engine.geometry.dot_settings import CUT, SPLIT
from engine.text.sentences import tr, tr_n
from ui.wording.stories import part_names


def usual_name(scene: Scene, view: str) -> str:
    """Name a scene without any figure, so that the name can head a lesson's step. `view` is its view's title."""
    chosen, panels = scene.settings, [part for part in scene.parts if part not in ("headline", "dots")]
    if "tab" in panels and chosen.display.view != "outcomes":
        return view
    if "dots" in scene.parts and chosen.display.build < CUT:
        return tr("The scores") if chosen.display.build < SPLIT else tr("What really happened")
    if chosen.display.spotlight in panels:
        return part_names()[chosen.display.spotlight]
    if chosen.cutoff is None:
        return tr("Flagging nobody")
    if 0 < len(panels) <= 2:
        return part_names()[panels[-1]]
    return tr("The four outcomes") if chosen.display.gathered else tr("The cutoff")


def with_scenes(name: str, scenes: int) -> str:
    return tr_n("{name} ({count} scene)", "{name} ({count} scenes)", scenes, name=name)
