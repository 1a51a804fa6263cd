"""An edit of a story's words or times needs no new count, so it costs the same however long the story is."""

from collections.abc import Sequence
from dataclasses import replace

from engine.analysis.work import Scene
from engine.teaching.story import Story

TOLD = ("name", "caption", "narration", "callouts", "move", "hold", "question", "goal", "calculation", "writing")
"""The fields of a scene on which neither its results nor any other scene depend."""


def retold(story: Story, before: Sequence[Scene], scenes: Sequence[Scene]) -> Story | None:
    """Return the story of `scenes` from that of the scenes `before`, or None if more than `TOLD` has changed.

    A caption that comes or goes is more, since it changes the room of the panels.
    """
    if len(before) != len(scenes):
        return None
    shots = list(story.shots)
    for index, (old, new) in enumerate(zip(before, scenes, strict=True)):
        if old is not new and old != new:
            told = {name: getattr(new, name) for name in TOLD}
            if replace(old, **told) != new or bool(old.caption) != bool(new.caption):
                return None
            shot = shots[index]  # whose scene may have moved to the cheapest cutoff
            shots[index] = replace(shot, scene=new if shot.scene == old else replace(shot.scene, **told))
    return replace(story, shots=tuple(shots))
