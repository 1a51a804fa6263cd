"""The fields that make a scene a lesson's step: a question, a figure to work out, a goal, or an answer to write."""

from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from engine.analysis.work import CONCEALED, Answer, Calculation, Goal, Question, Scene, Writing
from engine.teaching.cards import is_lesson_card, new_id
from engine.teaching.classroom.hiding import as_step, covered, kept_for, parts_in_window
from engine.teaching.course import PreparedStep, prove
from engine.teaching.misconceptions import MISCONCEPTIONS
from engine.teaching.story import Shot
from engine.text import numbers, parsing
from engine.text.errors import InputError
from engine.text.sentences import Text, paragraph, tr
from ui.state.store import Store
from ui.teaching.editor.bounds import BoundFields, demands
from ui.teaching.editor.section import Section, chooser, named, offer, show_text
from ui.teaching.reel import Reel
from ui.widgets.controls import button, change_role, label
from ui.widgets.panel import Item, column, row
from ui.widgets.requests import show_refusal
from ui.wording.lessons import written
from ui.wording.stories import asked_figure_names, part_names
from ui.wording.tries import right_figure

MOST_ANSWERS, LONGEST = 5, 300
ALL_BUT_THE_DOTS = tuple(part for part in CONCEALED if part != "figures")


def _group(*items: Item) -> QWidget:
    made = QWidget()
    made.setLayout(column(*items, gap=4))
    return made


class AskingSection(Section):
    """These fields edit a scene's task, and check it at once in the way that the student's window will."""

    def __init__(self, store: Store, reel: Reel) -> None:
        super().__init__(store, reel)
        self._texts: dict[tuple[str, str], QLineEdit] = {}
        self._starts = self._tick("starts_lesson", tr("Starts a lesson"))
        self._test = self._tick("is_test", tr("As a test: one try, no help"))
        self._kind, self.proof = chooser("task", tr("The learner's task"), self._switch), label(wrap=True)
        self.proof.setObjectName("scene_proof")
        self._unseen = label(wrap=True)
        self._unseen.setObjectName("scene_unseen")
        self._groups = {"question": self._question(), "calculation": self._calculation(), "goal": self._goal()}
        self._groups["writing"] = _group(self._text("writing", "ask", tr("The question")))
        self._step = _group(row(label(tr("Task")), (self._kind, 1)), *self._groups.values(), self.proof, self._unseen)
        self.setLayout(column(self._starts, self._test, self._step, gap=2))

    def _tick(self, name: str, title: str) -> QCheckBox:
        box = QCheckBox(title)
        named(box, name, title)
        box.clicked.connect(lambda on: self.reel.revise(**{name: on}))
        return box

    def _line(self, name: str, title: str) -> QLineEdit:
        field = QLineEdit()
        named(field, name, title)
        field.setPlaceholderText(title)
        field.setMaxLength(LONGEST)
        return field

    def _text(self, task: str, entry: str, title: str) -> QLineEdit:
        field = self._texts[task, entry] = self._line(f"{task}_{entry}", title)
        field.textEdited.connect(lambda text: self._revise(task, (task, entry), **{entry: text}))
        return field

    def _question(self) -> QWidget:
        self._answers = []
        self._keys: list[tuple[QWidget, QWidget]] = []
        for index in range(MOST_ANSWERS):
            text = self._line(f"answer_{index}", tr("A wrong answer") if index else tr("The right answer"))
            why = self._line(f"feedback_{index}", tr("Why it is wrong") if index else tr("Why it is right"))
            shows = chooser(f"mistake_{index}", tr("What it shows"), partial(self._answer, index, "mistake"))
            text.textEdited.connect(partial(self._answer, index, "text"))
            why.textEdited.connect(partial(self._answer, index, "feedback"))
            remove = button("×", partial(self._answer, index, None, None), "small", tr("Remove the answer"))
            key = button(
                "✓", partial(self._make_right, index), "small", tr("Make this the right answer"), f"scene_right_{index}"
            )
            badge = label(tr("Right answer"), "good")
            self._keys.append((key, badge))
            group = _group(
                row((text, 1), badge, key, remove, gap=4),
                row(why, margins=(14, 0, 0, 0)),
                row(shows, margins=(14, 0, 0, 0)),
            )
            self._answers.append((group, text, why, shows, remove))
        self._more = button(tr("Add a wrong answer"), self._add_answer, "small")
        self._conceal = QCheckBox(tr("Show only the dots until it is answered"))
        self._conceal.clicked.connect(lambda on: self.reel.revise(conceal=ALL_BUT_THE_DOTS if on else ()))
        self._practice = QCheckBox(tr("A prediction: not marked"))
        self._practice.clicked.connect(lambda on: self._revise("question", is_practice=on))
        ask = self._text("question", "ask", tr("The question"))
        return _group(ask, *(each[0] for each in self._answers), row(self._more, 1), self._conceal, self._practice)

    def _calculation(self) -> QWidget:
        self._figure = chooser(
            "figure", tr("The figure"), lambda name: self._revise("calculation", figure=name, number=None, within=None)
        )
        self._numbers = {
            "number": self._line("number", tr("The right answer")),
            "within": self._line("within", tr("May be off by")),
        }
        for entry, field in self._numbers.items():
            field.editingFinished.connect(partial(self._take_number, entry))
        self._own = _group(row(*self._numbers.values(), gap=4))
        ask = self._text("calculation", "ask", tr("The question"))
        return _group(ask, self._figure, self._own, *self._aids("calculation"))

    def _take_number(self, entry: str) -> None:
        field = self._numbers[entry]
        try:
            number = parsing.read_score(field.text(), field.accessibleName()) if field.text().strip() else None
            self._revise("calculation", **{entry: number and abs(number) if entry == "within" else number})
        except InputError as error:
            show_refusal(self, error)

    def _goal(self) -> QWidget:
        self._bounds = BoundFields(self.store, partial(self._revise, "goal"))
        return _group(self._text("goal", "ask", tr("What to reach, in words")), self._bounds, *self._aids("goal"))

    def _aids(self, task: str) -> tuple[QLineEdit, QLineEdit]:
        return self._text(task, "hint", tr("A hint")), self._text(task, "done", tr("What to say afterwards"))

    def show_shot(self, shot: Shot) -> None:
        scene, figures = shot.scene, asked_figure_names(shot.results)
        scenes, index = self.reel.scenes, self.reel.index
        later = list(takewhile(lambda each: not is_lesson_card(each), scenes[index + 1 :]))
        self._starts.setVisible(scene.is_title)
        self._starts.setChecked(scene.starts_lesson)
        self._test.setVisible(scene.is_title and scene.starts_lesson)
        self._test.setChecked(scene.is_test)
        self._step.setHidden(scene.is_title)
        kinds = {
            "": tr("None"),
            "question": tr("Choose an answer"),
            "calculation": tr("Work out a figure"),
            "goal": tr("Reach a goal"),
            "writing": tr("Write a short answer"),
        }
        offer(self._kind, kinds, next(iter(scene.tasks), ""))
        for task, group in self._groups.items():
            group.setVisible(task in scene.tasks)
        for (task, entry), field in self._texts.items():
            show_text(field, getattr(getattr(scene, task), entry, ""))
        answers = scene.question.answers if scene.question else ()
        for index, (group, text, why, shows, remove) in enumerate(self._answers):
            group.setVisible(index < len(answers))
            if index < len(answers):
                answer = answers[index]
                show_text(text, answer.text)
                show_text(why, answer.feedback)
                offer(
                    shows,
                    {"": tr("No named misconception"), **{k: str(v) for k, v in MISCONCEPTIONS.items()}},
                    answer.mistake,
                )
                shows.view().setMinimumWidth(shows.view().sizeHintForColumn(0) + self.store.theme.px(30))
                shows.setHidden(answer.right)
                key, badge = self._keys[index]
                key.setHidden(answer.right)
                badge.setVisible(answer.right)
                remove.setHidden(answer.right or len(answers) <= 2)
        self._more.setEnabled(len(answers) < MOST_ANSWERS)
        self._conceal.setChecked(bool(scene.conceal))
        self._practice.setChecked(bool(scene.question and scene.question.is_practice))
        offer(self._figure, {**figures, "": tr("A number of my own")}, scene.calculation and scene.calculation.figure)
        self._own.setVisible(bool(scene.calculation and not scene.calculation.figure))
        for entry, field in self._numbers.items():
            number = getattr(scene.calculation, entry, None)
            show_text(field, "" if number is None else numbers.general(number, 10))
        self._bounds.show_goal(scene.goal, shot.results)
        self._unseen.setText(_left_out(scene, later))
        self._unseen.setVisible(bool(self._unseen.text()))
        self._prove(shot)

    def _prove(self, shot: Shot) -> None:
        scene, role = shot.scene, "good"
        try:
            if scene.question and not all(answer.text.strip() for answer in scene.question.answers):
                raise InputError("empty_answer", Text("Type each answer, or remove those that you do not need."))
            step = prove(shot) if scene.tasks else None
            solution, answer = step and step.solution, _figure(step) if step and scene.calculation else ""
            message = paragraph(
                answer and tr("The answer is {answer}.", answer=answer),
                *(demands(scene.goal, shot.results) if scene.goal else ()),
                tr("It can be reached, for example at {cutoff}.", cutoff=numbers.cutoff(solution.cutoff))
                if solution
                else "",
                tr("Each student gets the answers in another order.") if scene.question else "",
                tr("You mark it in the gradebook.") if scene.writing else "",
            )
        except InputError as error:
            message, role = error.text.written("window"), "bad"
        self.proof.setText(message)
        self.proof.setVisible(bool(message))
        change_role(self.proof, role)

    def _switch(self, task: str) -> None:
        if (scene := self.reel.scene) and task != next(iter(scene.tasks), ""):
            fresh = {
                "question": Question("", (Answer("", "", right=True), Answer("", ""), Answer("", ""))),
                "calculation": Calculation("", "precision"),
                "goal": Goal("", "", "", at_least={"recall": 0.9}),
                "writing": Writing(""),
            }
            self.reel.revise(**{name: each if name == task else None for name, each in fresh.items()}, conceal=())

    def _revise(self, task: str, gesture: object = None, **changes: Any) -> None:
        if asked := getattr(self.reel.scene, task, None):
            self.reel.revise(gesture, **{task: replace(asked, **changes)})

    def _answer(self, index: int, entry: str | None, value: Any) -> None:
        """With no `entry`, the answer is removed."""
        if (scene := self.reel.scene) and scene.question:
            answers = scene.question.answers if entry else _identified(scene.question)
            instead = [replace(answers[index], **{entry: value})] if entry else []
            self._revise(
                "question", entry and (index, entry), answers=(*answers[:index], *instead, *answers[index + 1 :])
            )

    def _add_answer(self) -> None:
        if (scene := self.reel.scene) and scene.question:
            self._revise("question", answers=(*_identified(scene.question), Answer("", "", id=new_id())))

    def _make_right(self, index: int) -> None:
        """Correct the key. The right answer stands first."""
        if (scene := self.reel.scene) and scene.question:
            answers = [replace(each, right=False) for each in _identified(scene.question)]
            self._revise("question", answers=(replace(answers.pop(index), right=True, mistake=""), *answers))


def _figure(step: PreparedStep) -> str:
    asked = step.scene.calculation
    return written(step.results, asked.figure) if asked and asked.figure else right_figure(step)


def _identified(question: Question) -> tuple[Answer, ...]:
    return tuple(replace(each, id=each.id or str(place)) for place, each in enumerate(question.answers))


def _left_out(scene: Scene, later: list[Scene]) -> str:
    """How the student's window differs from the preview."""
    step, kept = as_step(scene, later), kept_for(later, scene)
    after, before = parts_in_window(step.settings), parts_in_window(covered(step, step.settings))

    def among(parts: frozenset[str]) -> str:
        return ", ".join(title for name, title in part_names().items() if name in scene.parts and name in parts)

    waiting, asked_later, crowded = among(after - before), among(kept), among(frozenset(scene.parts) - after - kept)
    return paragraph(
        waiting and tr("Students see these only once they have answered: {parts}.", parts=waiting),
        asked_later
        and tr("These would give away a later step, so students do not see them: {parts}.", parts=asked_later),
        crowded and tr("A student's window has no room for these beside the rest: {parts}.", parts=crowded),
    )
