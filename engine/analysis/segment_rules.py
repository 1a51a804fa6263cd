"""The rules with a cutoff for each segment that a plan can make or find."""

from dataclasses import dataclass, field

from engine.analysis.named_policies import NamedPolicies
from engine.analysis.options import OPTIONS
from engine.counting.choices import Choices
from engine.counting.ledger import Ledger
from engine.decisions.rules import BySegment
from engine.decisions.segment_cutoffs import SEARCHES, SegmentCutoff, SegmentCutoffs, SegmentedPolicy
from engine.decisions.segment_search import curve_of, expected_saving, search
from engine.progress import Progress
from engine.roles import control
from engine.statistics.grouping import POOL, Grouping
from engine.statistics.model import Model
from engine.text.errors import InputError
from engine.text.sentences import Text, tr


@dataclass(frozen=True, eq=False)
class SegmentRules:
    """Each search is run when it is first asked for, and keeps to the step and the capacity. None is recommended.

    Small segments that are pooled have no cutoff under a name. They take the one for all segments that are not named.
    """

    policies: NamedPolicies
    seed: int
    _found: dict[str, BySegment] = field(default_factory=dict, init=False, repr=False)
    _optimism: dict[str, float] = field(default_factory=dict, init=False, repr=False)

    @property
    def segments(self) -> Grouping[Model]:
        return self.policies.ledgers.models.segments

    @property
    def names(self) -> list[str]:
        """The segments that can have a cutoff of their own."""
        return [name for name in self.segments if not (self.segments.pooled and name == POOL)]

    def rule(self, cutoff: float | None, cutoffs: SegmentCutoffs) -> BySegment:
        """The cutoff of a segment that these cases do not have is left out."""
        self.require_segments()
        names, is_lower = self.names, self.policies.ledger.sweep.lower_is_positive
        own = tuple(each for each in cutoffs if each.segment in names)
        return BySegment(cutoff, is_lower, column=self.segments.column, segment_cutoffs=own)

    def require_segments(self) -> None:
        if not self.segments:
            raise InputError(
                "cutoffs_need_segments",
                Text("A cutoff for each segment needs a column of segments."),
                Text("Name one with {option}.", option=control("segment")),
            )

    def require_known(self, cutoffs: SegmentCutoffs, every_name: tuple[str, ...]) -> None:
        """Refuse a misspelt or pooled segment. `every_name` also has those that only the held-out rows are in."""
        self.require_segments()
        known = self.names if self.segments.pooled else every_name
        for each in cutoffs:
            if each.segment not in known:
                refusal = Text(
                    'There is no segment "{name}" that can have its own cutoff. For {option}, choose from: {known}.',
                    name=each.segment,
                    option=OPTIONS["segment_cutoffs"].control,
                    known=", ".join(self.names),
                )
                raise InputError("unknown_segment", refusal)

    def found(self, name: str) -> BySegment:
        """The answer of one of `SEARCHES`. A segment that it has not seen takes the cheapest cutoff for all."""
        if name not in self._found:
            self.require_segments()
            self._found[name] = self._search(name)
        return self._found[name]

    def search_behind(self, policy: SegmentedPolicy) -> str | None:
        """The search that cuts the most segments where this policy does, if any does."""

        def shared(name: str) -> int:
            rows = self._count(self.found(name)).segment_rows
            same = [part for part, row in rows.items() if row == policy.segment_rows[part]]
            if len(same) == len(rows) and policy.row:
                return len(same) + 1
            return sum(0 < rows[part] < self.segments[part].sweep.last_row for part in same)

        closest = max(SEARCHES, key=shared)
        return closest if shared(closest) else None

    def optimism(self, name: str) -> float:
        """How much more the answer of a search saves here than it will on new cases."""
        if name not in self._optimism:
            named, saving = self.policies, float(self._count(self.found(name)).saving)
            expected = expected_saving(name, self._tables, named.costs.prices, named.capacity, self.seed)
            self._optimism[name] = max(saving - expected, 0.0)
        return self._optimism[name]

    @property
    def is_worked_out(self) -> bool:
        return len(self._optimism) == len(SEARCHES)

    def work_out(self, progress: Progress) -> None:
        """Run every search and find its optimism, which a verdict on separate cutoffs needs."""
        for done, name in enumerate(SEARCHES):
            progress(tr("Judging the segments' cutoffs"), done / len(SEARCHES))
            self.optimism(name)

    @property
    def _tables(self) -> list[tuple[Choices, Ledger]]:
        return [(self.segments[name].choices, ledger) for name, ledger in self.policies.ledgers.segments.items()]

    def _count(self, rule: BySegment) -> SegmentedPolicy:
        return rule.count(self.policies.ledger, self.policies.costs)

    def _search(self, name: str) -> BySegment:
        named, tables = self.policies, self._tables
        places = search(name, [curve_of(*each, named.costs.prices) for each in tables], named.capacity)
        cutoffs = {
            segment: choices.cutoff_for(choices.row(place))
            for segment, (choices, _), place in zip(self.segments, tables, places, strict=True)
        }
        for_all = named.within_capacity or named.cheapest
        others = cutoffs[POOL] if self.segments.pooled else for_all.cutoff
        rule = self.rule(others, tuple(SegmentCutoff(*each) for each in cutoffs.items()))
        if name == "cheapest" and self._count(rule).saving < for_all.saving:  # a large capacity is shared out roughly
            return self.rule(for_all.cutoff, tuple(SegmentCutoff(segment, for_all.cutoff) for segment in cutoffs))
        return rule
