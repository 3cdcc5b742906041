"""What the names of some members have in common."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from rehint.syntax.words import words_of

_NO_THEME = frozenset(
    """add all and any append apply are can clear contains count current default delete does ensure exists for from get
    has impl init inner internal into last max min need needed needs next not null one only put remove safe set should
    the try update use using valid when with without""".split()
)


@lru_cache(maxsize=4096)
def telling_words(name: str) -> tuple[str, ...]:
    """In the singular and in order. A word that could stand in any name is left empty."""
    return tuple(_singular(word) if len(word) > 2 and word not in _NO_THEME else "" for word in words_of(name))


def shares_of_words(names: Collection[str]) -> dict[str, float]:
    """For each telling word, the share of the names that have it."""
    counts = Counter(word for name in names for word in set(telling_words(name)) if word)
    return {word: count / len(names) for word, count in counts.items()}


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches")) and word != "caches":
        return word[:-2]
    return word if word.endswith(("ss", "us", "is", "as")) or len(word) < 4 else word.removesuffix("s")
