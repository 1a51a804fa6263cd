"""The open work's scenes as a story that can be played, and which of them is chosen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results
from engine.analysis.work import MOST_SCENES, Scene, Work
from engine.cases import Cases
from engine.teaching.cards import lessons_among, new_id
from engine.teaching.retelling import retold
from engine.teaching.story import Shot, Story, nearest, prepare_story, ready_shots
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.panels.tabs import tab_of
from ui.panels.views import VIEWS
from ui.state.document import Document
from ui.state.worker import Worker
from ui.teaching.voice import Voice
from ui.widgets.requests import show_refusal
from ui.wording.scenes import usual_name


class Reel(QObject):
    """The reel plays the work's scenes. It counts other data once, on a worker, and leaves the user's store alone."""

    changed = Signal()  # the scenes, the choice, or whether the story is ready
    wants_title = Signal()  # the chosen scene is a new card, with a name to type over

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self.document, self.worker = window, document, Worker(self)
        self.voice = Voice(window, document)
        self.index = 0
        self._is_chosen = False  # by the user, rather than only the first of what was opened
        self._known: tuple[Shot, ...] = ()
        self._story: Story | None = None
        self._wanted: tuple[Cases | None, tuple[Scene, ...]] = None, ()
        document.replaced.connect(self._forget)
        document.changed.connect(self._follow)

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self.document.scenes

    @property
    def scene(self) -> Scene | None:
        return self.scenes[self.index] if self.index < len(self.scenes) else None

    @property
    def has_lessons(self) -> bool:
        return any(scene.tasks or scene.starts_lesson for scene in self.scenes)

    @property
    def story(self) -> Story | None:
        """Return the story, or None until it is ready. Asking for it starts its preparation."""
        own, scenes, known = self.document.current.results, self.scenes, self._known
        cases, before = self._wanted
        if cases is own.study.cases and (before is scenes or before == scenes):
            return self._story
        story = retold(self._story, before, scenes) if self._story and cases is own.study.cases else None
        self._wanted, self._story = (own.study.cases, scenes), None
        self.worker.cancel()
        if story or _is_counted(own, scenes, known):
            try:
                self._take(story or prepare_story(own, scenes, known=known))
            except InputError as error:
                self._refuse(error)
        else:
            self.worker.start(lambda told: prepare_story(own, scenes, told, known), self._arrive, self._refuse)
        return self._story

    @property
    def shot(self) -> Shot | None:
        story = self.story
        return story.shots[self.index] if story and story.shots else None

    def choose(self, index: int) -> None:
        self._is_chosen = True
        if index != self.index and 0 <= index < len(self.scenes):
            self.index = index
            self.changed.emit()

    def know(self, shot: Shot) -> None:
        """Remember a shot, so that its data need not be counted again."""
        self._known = (*self._known, shot)

    def revise(self, gesture: object = None, **changes: Any) -> None:
        """Change fields of the chosen scene. A name that the user did not give follows what it shows."""
        if scene := self.scene:
            try:
                revised = replace(scene, **changes)
                if "name" not in changes and not revised.is_title and scene.name in ("", _named(scene).name):
                    revised = _named(revised)
                self.put(revised, gesture=gesture and (gesture, self.index))
            except InputError as error:
                self._refuse(error)
                self.changed.emit()

    def put(self, *instead: Scene, gesture: object = None) -> None:
        """Put these scenes in the place of the chosen one, whose identity they keep."""
        if self.scene and instead != (self.scene,):
            is_same_edit = self.document.current.edits.continues(gesture)  # whose first change identified them
            scenes = self.scenes if is_same_edit else self._identified()
            kept = (replace(each, id=scenes[self.index].id, edition=scenes[self.index].edition) for each in instead)
            self.document.edit_scenes((*scenes[: self.index], *kept, *scenes[self.index + 1 :]), gesture)

    def retime(self, scenes: tuple[Scene, ...], chosen: int | None = None) -> None:
        """Take the same scenes with other lengths, and in the same step choose one of them."""
        self.index = self.index if chosen is None else chosen
        if scenes == self.scenes:
            self.changed.emit()
        self.document.edit_scenes(scenes)

    def _identified(self) -> tuple[Scene, ...]:
        """Give lessons and steps their lasting identities. A scene that has its own stays the same object."""
        from engine.teaching.classroom.syllabus import identified

        pairs = zip(self.scenes, identified(Work(self.document.current.results, self.scenes)), strict=True)
        return tuple(old if old is new or old == new else new for old, new in pairs)

    @property
    def is_in_lesson(self) -> bool:
        lessons = lessons_among(self.scenes)
        is_step = any(step is self.scene for _, steps in lessons for step in steps)
        return is_step or bool(self.scene and self.scene.starts_lesson)

    def add(self, scene: Scene) -> None:
        """Add a scene after the one that the user chose, or else at the end."""
        scenes = self._identified()
        if len(scenes) >= MOST_SCENES:
            refusal = Text("There can be at most {most} scenes. Delete one first.", most=MOST_SCENES)
            self._refuse(InputError("too_many_scenes", refusal))
            return
        self.index, self._is_chosen = min(self.index + 1, len(scenes)) if self._is_chosen else len(scenes), True
        scene = scene if scene.name else _named(scene)
        if self.has_lessons or scene.starts_lesson:
            scene = replace(scene, id=new_id(), edition=new_id() if scene.starts_lesson else "")
        self.document.edit_scenes((*scenes[: self.index], scene, *scenes[self.index :]))

    def shift(self, first: int, last: int) -> None:
        scenes = list(self._identified())
        if 0 <= first < len(scenes) and 0 <= last < len(scenes):
            scenes.insert(last, scenes.pop(first))
            self.index = last
            self.document.edit_scenes(tuple(scenes))

    def _take(self, story: Story) -> None:
        self._story, self._known = story, story.shots

    def _arrive(self, story: Story) -> None:
        self._take(story)
        self.changed.emit()

    def _refuse(self, error: InputError) -> None:
        show_refusal(self._window, error)

    def _forget(self) -> None:
        self.worker.cancel()
        self.index, self._known, self._story, self._wanted = 0, (), None, (None, ())
        self._is_chosen = False

    def _follow(self) -> None:
        self.index = max(min(self.index, len(self.scenes) - 1), 0)
        self.changed.emit()


def _is_counted(own: Results, scenes: Sequence[Scene], known: Sequence[Shot]) -> bool:
    """Say whether the cases of every scene are counted already, so that the story needs no worker."""
    ready = ready_shots(own, known)
    found = ((nearest(own, scene, known), scene.settings.preparation) for scene in scenes if id(scene) not in ready)
    return all(near and near.study.preparation == preparation for near, preparation in found)


def view_titles() -> dict[str, str]:
    """Name each view together with its tab, since "Compare" or "Table" alone says little."""
    titles = {name: (str(tab_of(name).title), str(view.title)) for name, view in VIEWS.items()}
    return {
        name: tab if tab == view else tr("{tab}: {view}", tab=tab, view=view) for name, (tab, view) in titles.items()
    }


def _named(scene: Scene) -> Scene:
    return replace(scene, name=usual_name(scene, view_titles().get(scene.settings.display.view, "")))
