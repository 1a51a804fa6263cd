"""A data set's own nouns, which every label prefers to the textbook terms."""

from dataclasses import asdict, dataclass
from functools import lru_cache

from engine.text.catalogue import Language, speech, translated_noun
from engine.text.nouns import noun_context


@dataclass(frozen=True)
class Words:
    """These are the nouns in which a data set is described. The comments give those of the churn example."""

    case: str = "case"  # customer
    cases: str = "cases"  # customers
    positives: str = "positives"  # leavers
    is_positive: str = "positive"  # "really left"
    is_negative: str = "negative"  # "really stayed"
    tp: str = "Caught"
    fp: str = "False alarm"  # Wasted offer
    fn: str = "Missed"
    tn: str = "Rightly skipped"
    miss: str = "A miss"
    false_alarm: str = "A false alarm"  # A wasted offer
    negatives: str = "negatives"  # stayers

    def shown(self, is_built_in: bool) -> "Words":
        """Translate the words into the language in use. Those that the user changed stay as they are."""
        language = speech().language
        return _translated(self, is_built_in, language) if language.translations else self


@lru_cache(maxsize=16)
def _translated(words: Words, is_built_in: bool, _: Language) -> Words:
    known = words if is_built_in else Words()

    def shown(field: str, word: str) -> str:
        is_known = word == getattr(known, field)
        return translated_noun(noun_context(field, known.cases, known.positives), word) if is_known else word

    return Words(**{field: shown(field, word) for field, word in asdict(words).items()})
