"""Open work is made of results and the scenes of a story. A lesson's step is a scene too."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from engine.analysis.brand import Brand
from engine.analysis.results import Results
from engine.analysis.settings import PARTS, Settings
from engine.counting.outcomes import CELLS
from engine.option_spec import check_name
from engine.text.errors import InputError
from engine.text.sentences import Text

MOST_SCENES = 200
MOST_CALLOUTS = 6
LONGEST_SECONDS = 120
LARGEST_SANDBOX = 10**7

RATES = ("precision", "recall", "f1", "accuracy")
CURVES = ("cost", "roc", "precision-recall", "gains", "by-cutoff")
COST_VIEWS = ("outcomes", "policies.costs", "policies.capacity", "sure.resample")
"""These views of the tabs draw the cost curve."""
SHOWN = ("headline", "dots", "tiles", *RATES, *CURVES, "tab")
"""What a frame can show. Saved work uses these names and those below, so none may be renamed."""
TARGETS = (
    "cutoff",
    "case.positive",
    "case.negative",
    *(f"{kind}.{cell}" for kind in ("pile", "tile") for cell in CELLS),
    *RATES,
    *CURVES,
    "cheapest",
)
"""What a callout can point at."""
DETAILS = {
    "dots": ("cutoff", "sides", "classes", "axis", "counts", "sentence", "capacity", "edges", "legend"),
    "tiles": (*CELLS, "headings", "terms", "costs"),
    "rates": ("question", "working", "value", "aside"),
    "curves": (
        *("title", "total", "prices", "cutoff", "cheapest", "default", "nothing", "capacity", "options"),
        *("random", "top", "precision", "recall", "f1", "footnote"),
    ),
    "tab": ("sentence", "figures", "footnote"),
}
"""The labels, marks and footnotes of each kind of panel."""
WITHHELD = (*SHOWN, "notes", *(f"{kind}.{name}" for kind, names in DETAILS.items() for name in names))
"""What a scene can withhold. Its place is kept, so that nothing moves when it comes."""
CONCEALED = (*PARTS, "figures", "view")
"""What can wait for the learner's answer: a part, the sentence and figures of a tab's view, or that whole view."""


@dataclass(frozen=True)
class Sliders:
    """The sandbox invents its cases from these values."""

    size: int = 50_000
    rate: float = 0.3  # of positives
    auc: float = 0.85
    seed: int = 0
    sensitivity: float | None = None  # with the specificity, a test's rates at the cutoff 0.5, in place of the AUC
    specificity: float | None = None

    def __post_init__(self) -> None:
        rates = self.sensitivity, self.specificity
        if rates != (None, None) and not all(each is not None and 0 <= each <= 1 for each in rates):
            refusal = Text("A test needs both a sensitivity and a specificity, each from 0% to 100%.")
            raise InputError("bad_sandbox", refusal)
        if not (2 <= self.size <= LARGEST_SANDBOX and 0 < self.rate <= 0.5 <= self.auc < 1 and self.seed >= 0):
            refusal = Text(
                "A sandbox needs from 2 to {most} cases, a rate above 0 and up to 0.5, an AUC from 0.5 to below 1, "
                "and a seed of 0 or more.",
                most=LARGEST_SANDBOX,
            )
            raise InputError("bad_sandbox", refusal)


@dataclass(frozen=True)
class Callout:
    text: str
    on: str  # one of `TARGETS`
    at: float | None = None  # the score of a case, or the cutoff of a point on a curve; None follows the cutoff
    offset: tuple[float, float] | None = None  # of the label from its target, in the frame's units; None finds a place

    def __post_init__(self) -> None:
        check_name(Text("target of a callout"), self.on, TARGETS)

    @property
    def part(self) -> str:
        """The one of `SHOWN` that it points into."""
        kind = self.on.partition(".")[0]
        return {"cutoff": "dots", "case": "dots", "pile": "dots", "tile": "tiles", "cheapest": "cost"}.get(kind, kind)


@dataclass(frozen=True)
class Answer:
    text: str
    feedback: str
    right: bool = False
    mistake: str = ""  # the misconception that a wrong one shows
    id: str = ""  # lasts when it is reworded or moved; by default its place, from 0
    ringed: tuple[float, ...] = ()  # the scores of the cases that its feedback names


@dataclass(frozen=True)
class Question:
    ask: str
    answers: tuple[Answer, ...]
    is_practice: bool = False  # a prediction, which is not marked


@dataclass(frozen=True)
class Writing:
    """The learner writes a short answer, which the teacher marks."""

    ask: str


@dataclass(frozen=True)
class Calculation:
    """The learner types a figure, as it is when the step opens, or else the teacher's own `number`."""

    ask: str
    figure: str = ""
    hint: str = ""
    done: str = ""
    within: float | None = None  # how far off it may be; by default, as far as rounding takes it
    number: float | None = None  # the answer, where no figure is named


@dataclass(frozen=True)
class Goal:
    ask: str
    hint: str
    done: str  # shown once the goal is met
    at_least: dict[str, float] = field(default_factory=dict)  # by the name of a figure
    at_most: dict[str, float] = field(default_factory=dict)
    solution: dict[str, Any] = field(default_factory=dict)  # settings; without one, a cutoff is searched for
    unseen: str | None = None  # a lesson's cases, on which the one cutoff that is locked in is judged


@dataclass(frozen=True)
class Lead:
    """A lead is a question that the learner may ask, with its answer and the evidence that then shows."""

    ask: str
    finding: str
    note: str  # the answer in a few words, which stay on its card
    is_telling: bool = False  # the answer bears on the decision
    show: frozenset[str] = frozenset()  # of `PARTS`
    set: dict[str, Any] = field(default_factory=dict)  # the settings that differ from the step's


@dataclass(frozen=True)
class Inquiry:
    """The learner asks `most` of the leads, in any order, and is marked on the telling ones among them."""

    ask: str
    most: int
    leads: tuple[Lead, ...]


@dataclass(frozen=True)
class Scene:
    """A scene is one stop in a story or one step of a lesson: a whole `Settings`, with what to show and say.

    It holds no cases. It plays on the `example` or the `sandbox` that it names, or else on the work's own cases.
    Playing it takes `move` seconds from the scene before, and then rests for `hold` seconds.

    A `question`, a `calculation` or a `goal` makes it a task for a learner. Saved work stores these fields by name.
    """

    name: str
    settings: Settings
    example: str | None = None
    sandbox: Sliders | None = None
    caption: str = ""  # with {figures} and **emphasis**
    is_title: bool = False  # a card with the name and the caption, and nothing else
    show: tuple[str, ...] | None = None  # of `SHOWN`, in order; by default what the settings do not hide
    money: bool = True  # in the headline and the tiles
    callouts: tuple[Callout, ...] = ()
    move: float = 1.2  # seconds
    hold: float = 2.8
    code: str = ""  # shown as it is, and never run
    question: Question | None = None
    goal: Goal | None = None
    calculation: Calculation | None = None
    conceal: tuple[str, ...] = ()  # of `CONCEALED`, until the question and the calculation are answered
    is_bare: bool = False  # in a lesson, the tab's view shows its charts and controls only
    by_hand: bool = False  # the learner sorts the cases as cards
    starts_lesson: bool = False  # of a title card: the scenes up to the next such card are a lesson
    is_test: bool = False  # of that lesson: one try, and no help
    former_costs: tuple[float, float] | None = None  # a false alarm's and a hit's before migration; marks rest on them
    writing: Writing | None = None
    id: str = ""  # of a lesson's step, and lasts when it is reworded or moved; by default its place, from 1
    edition: str = ""  # the lasting identity of the lesson that this scene begins
    inquiry: Inquiry | None = None
    narration: str = ""  # what is said, with {figures}; it takes the caption's place in the subtitles
    withheld: frozenset[str] = frozenset()  # of `WITHHELD`
    is_traced: bool = False  # its curves are drawn only where the cutoff has been
    is_cheapest: bool = False  # its cutoff is the cheapest, whatever becomes of the costs or the cases
    brand: Brand | None = None  # that of the whole story, which its first scene carries

    def __post_init__(self) -> None:
        for part in self.show or ():
            check_name(Text("part"), part, SHOWN)
        for part in self.withheld:
            check_name(Text("part"), part, WITHHELD)
        for part in self.conceal:
            check_name(Text("part"), part, CONCEALED)
        if self.example and self.sandbox:
            raise InputError("two_data_sets", Text("A scene has an example or a sandbox, but not both."))
        if not (0 <= self.move <= LONGEST_SECONDS and 0 <= self.hold <= LONGEST_SECONDS and self.seconds > 0):
            refusal = Text("A scene moves and holds for 0 to {most} seconds each, not both 0.", most=LONGEST_SECONDS)
            raise InputError("bad_seconds", refusal)
        if len(self.callouts) > MOST_CALLOUTS:
            raise InputError("many_callouts", Text("A scene can have at most {most} callouts.", most=MOST_CALLOUTS))

    @property
    def seconds(self) -> float:
        return self.move + self.hold

    @property
    def data(self) -> str | Sliders | None:
        return self.example or self.sandbox

    @property
    def tasks(self) -> tuple[str, ...]:
        """The fields that hold something to be marked, in the order in which it is asked."""
        return tuple(name for name in ("inquiry", "question", "calculation", "goal", "writing") if getattr(self, name))

    @property
    def parts(self) -> tuple[str, ...]:
        """List the parts that a frame of this scene shows."""
        if self.show is not None:
            return tuple(dict.fromkeys(self.show))
        below = ("tiles", *RATES, "cost") if self.settings.display.view == "outcomes" else ("tab",)
        return tuple(part for part in ("headline", "dots", *below) if part not in self.settings.display.hidden)

    @property
    def shows_cost_curve(self) -> bool:
        """Whether its frame has the cost curve, as a panel or within a tab's view."""
        parts = () if self.is_title else self.parts
        return "cost" in parts or ("tab" in parts and self.settings.display.view in COST_VIEWS)

    @property
    def texts(self) -> list[str]:
        """List every text of the scene that may quote a figure."""
        texts = [self.name, self.caption, self.narration, self.code, *(each.text for each in self.callouts)]
        if self.question:
            texts += [self.question.ask, *(f"{each.text} {each.feedback}" for each in self.question.answers)]
        if self.calculation:
            texts += [self.calculation.ask, self.calculation.hint, self.calculation.done]
        if self.inquiry:
            texts += [self.inquiry.ask, *(f"{each.ask} {each.finding} {each.note}" for each in self.inquiry.leads)]
        if self.writing:
            texts.append(self.writing.ask)
        return texts + ([self.goal.ask, self.goal.hint, self.goal.done] if self.goal else [])


def brand_of(scenes: Sequence[Scene]) -> Brand:
    """Return the logo and the colours of a story."""
    return next((scene.brand for scene in scenes if scene.brand), Brand())


def with_brand(scenes: Sequence[Scene], brand: Brand) -> tuple[Scene, ...]:
    """Return the scenes with `brand` on the first of them alone."""
    wanted = [brand if index == 0 and brand != Brand() else None for index in range(len(scenes))]
    pairs = zip(scenes, wanted, strict=True)
    return tuple(scene if scene.brand == own else replace(scene, brand=own) for scene, own in pairs)


@dataclass(frozen=True, eq=False)
class Work:
    """Work is what the user opens, saves and exports: the results to look at, and the scenes of a story.

    The results carry the cases and the settings. Whether the work has a file, or has changed since it was saved, is
    known only to the window's `Document`.
    """

    results: Results
    scenes: tuple[Scene, ...] = ()
    voice: Path | None = None  # the recording that starts with the first scene
