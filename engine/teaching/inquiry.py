"""The rules of an inquiry, in which the learner chooses a few of the questions on offer and uncovers their answers."""

from collections.abc import Sequence

from engine.analysis.work import Inquiry
from engine.text.errors import InputError
from engine.text.sentences import Text

MOST_LEADS = 12


def telling(inquiry: Inquiry) -> list[int]:
    """List the places of the questions whose answers bear on the decision."""
    return [place for place, lead in enumerate(inquiry.leads) if lead.is_telling]


def overlooked(inquiry: Inquiry, asked: Sequence[int]) -> list[int]:
    """List the telling questions that were not among the first `inquiry.most` to be asked."""
    return [place for place in telling(inquiry) if place not in asked[: inquiry.most]]


def inquiry_credit(inquiry: Inquiry, asked: Sequence[int]) -> float:
    """Give the point for every telling question, and half of it for all but one."""
    missing = len(overlooked(inquiry, asked))
    if missing == 0:
        return 1
    return 0.5 if missing == 1 and len(telling(inquiry)) > 1 else 0


def check_inquiry(inquiry: Inquiry) -> None:
    if not 1 <= len(telling(inquiry)) <= inquiry.most < len(inquiry.leads) <= MOST_LEADS:
        refusal = Text(
            'An inquiry offers up to {limit} questions. Its "most" must be enough for those with is_telling = true, '
            "of which it needs at least one, but not enough for all.",
            limit=MOST_LEADS,
        )
        raise InputError("bad_inquiry", refusal)
