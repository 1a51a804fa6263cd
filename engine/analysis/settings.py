"""All that the user chose, as one frozen value. A `Settings` that exists is valid."""

from dataclasses import dataclass, field, replace
from typing import Any

from engine.analysis.assumptions import Assumptions
from engine.analysis.memo_words import MemoWords
from engine.analysis.options import OPTIONS, check_ranges
from engine.analysis.pins import NO_TIERS_BY_GAIN, Pin, check_pins
from engine.counting.outcomes import CELLS
from engine.decisions.segment_cutoffs import NOT_WITH_GAIN, NOT_WITH_TIERS, SegmentCutoffs, check_once_each
from engine.geometry.dot_settings import DotSettings
from engine.option_spec import check_name
from engine.stored import Flat, values_of
from engine.text.errors import InputError
from engine.text.sentences import Text

VIEWS = (
    "outcomes",
    *(f"policies.{name}" for name in ("compare", "capacity", "goals", "costs", "sensitivity", "tiers")),
    *(f"ranking.{name}" for name in ("roc", "precision-recall", "gains", "rates", "benefit", "pairs")),
    *(f"calibration.{name}" for name in ("reliability", "bands", "distort", "repair")),
    "segments",
    "segments.table",
    "periods",
    "periods.table",
    "segments.cutoffs",
    *(f"sure.{name}" for name in ("saving", "intervals", "resample", "held-out", "compare", "rival")),
    *(f"live.{name}" for name in ("saving", "plan", "simulate")),
)
"""Saved work and lessons use these names, and those below, so none may be renamed."""
PARTS = ("tiles", "precision", "recall", "f1", "accuracy", "cost", "headline", "tabs")
"""What can be hidden, in the order in which a presenter reveals it. The dots always show."""
SPOTS = (*CELLS, "precision", "recall", "f1", "accuracy", "cost")


@dataclass(frozen=True)
class Preparation:
    """The part of `Settings` that changes the tables themselves, and so may take time on a large data set."""

    model: str | None = None  # the main model, by its name in `Scores` or by its place, as "#2"; None: the first
    test_share: float | None = None  # of a random split
    seed: int = 0  # of that split, and of every simulation
    power: float = 1
    repaired: bool = False
    step: float | None = None  # a search tries only its multiples
    rank_by: str = "score"  # or "gain", which puts the cutoff on each case's expected gain

    def __post_init__(self) -> None:
        check_ranges(vars(self))
        check_name(Text("ranking"), self.rank_by, ("score", "gain"))
        if self.is_by_gain and (self.power != 1 or self.repaired):
            refusal = Text(
                "Ranking by expected gain fits its own chances, so it takes no power or repair. "
                "Leave out one of the two."
            )
            raise InputError("gain_of_changed_scores", refusal)

    @property
    def is_by_gain(self) -> bool:
        return self.rank_by == "gain"


@dataclass(frozen=True, kw_only=True)
class Display(DotSettings):
    """The part of `Settings` that says what is on show. It changes no recommendation."""

    view: str = "outcomes"  # one of `VIEWS`
    hidden: frozenset[str] = frozenset()  # of `PARTS`
    spotlight: str | None = None  # one of `SPOTS`
    ringed: tuple[float, ...] = ()  # the scores of the cases that a lesson points at
    top_share: float = 0.1
    top_k: int = 100
    test_power: float = 0.8
    pairs: int = 0  # how many have been drawn
    samples: int = 0
    trials: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_ranges(vars(self))
        check_name(Text("view"), self.view, VIEWS)
        check_name(Text("spotlight"), self.spotlight or "tp", SPOTS)
        for part in self.hidden:
            check_name(Text("part"), part, PARTS)


@dataclass(frozen=True)
class Settings(Flat):
    """Settings hold every choice of the user's: where the cutoffs stand, the pinned options, and four parts.

    Code reads a setting through its part, as in `settings.assumptions.capacity`. Flags, lessons and saved work know
    it by its own name alone, `capacity`, and so do `of`, `replace` and `flat`. No two parts share a name.
    """

    cutoff: float | None = 0.5  # None: flag nobody
    review_cutoff: float | None = None  # None: no tiers
    options: tuple[Pin, ...] = ()
    assumptions: Assumptions = field(default_factory=Assumptions)
    preparation: Preparation = field(default_factory=Preparation)
    display: Display = field(default_factory=Display)
    memo: MemoWords = field(default_factory=MemoWords)
    segment_cutoffs: SegmentCutoffs = ()  # a segment that is not named takes `cutoff`

    def __post_init__(self) -> None:
        OPTIONS["cutoff"].check(self.cutoff)
        OPTIONS["review_cutoff"].check(self.review_cutoff)
        if self.options:
            check_pins(self.options)
        if self.review_cutoff is not None and self.preparation.is_by_gain:
            raise InputError("gain_with_tiers", NO_TIERS_BY_GAIN)
        if self.segment_cutoffs and self.preparation.is_by_gain:
            raise InputError("segment_cutoffs_with_gain", NOT_WITH_GAIN)
        check_once_each(self.segment_cutoffs)
        if self.segment_cutoffs and self.review_cutoff is not None:
            raise InputError("segment_cutoffs_with_tiers", NOT_WITH_TIERS)

    @property
    def cutoffs(self) -> tuple[float | None, float | None, SegmentCutoffs]:
        return self.cutoff, self.review_cutoff, self.segment_cutoffs

    def with_cutoffs(self, cutoff: float | None, review_cutoff: float | None = None) -> "Settings":
        """These cutoffs then hold for all segments."""
        return Settings(
            cutoff, review_cutoff, self.options, self.assumptions, self.preparation, self.display, self.memo
        )

    def with_ranking(self, rank_by: str, cutoff: float | None) -> "Settings":
        """One cutoff on the scores as they came, or on the gain, with the whole of that axis in view."""
        plain = {"review_cutoff": None, "power": 1, "repaired": False, "zoom": (0.0, 1.0)}
        return self.replace(rank_by=rank_by, cutoff=cutoff, segment_cutoffs=(), **plain)

    def with_notes_of(self, other: "Settings") -> "Settings":
        """The pinned options and the memo's words belong to the whole work, so no scene or reset takes them back."""
        return replace(self, options=other.options, memo=other.memo)

    def beyond_the_scores(self) -> dict[str, Any]:
        """The settings that still make sense when other scores take the place of these."""
        shown = {name: getattr(self.display, name) for name in ("top_share", "top_k", "test_power", "view", "axis")}
        return {**values_of(self.assumptions), **values_of(self.memo), **shown, "options": self.options}
