"""A paired comparison of a team's model with the pretrained one, on the same restructured rows."""

from collections import Counter
from collections.abc import Hashable, Iterable
from math import comb

from rehint.model.file import Duel

MOST_LUCK = 0.05
LEAST_GAIN = 0.03  # of pd; about 0.02 is noise
MOST_LOSS_OF_AUC = 0.01


def duel_of(outcomes: Iterable[tuple[Hashable, bool, bool]]) -> Duel:
    """Each outcome is a restructured row: its key, and whether each of the two models found it.

    A class that is restructured year after year is one witness, not several.
    """
    leads, rows, gain = Counter[Hashable](), 0, 0
    for key, by_team, by_pretrained in outcomes:
        leads[key] += by_team - by_pretrained
        gain += by_team - by_pretrained
        rows += 1
    won, lost = sum(lead > 0 for lead in leads.values()), sum(lead < 0 for lead in leads.values())
    return Duel(won, lost, gain / max(1, rows), _sign_test(won, lost))


def _sign_test(won: int, lost: int) -> float:
    """How often a fair coin would win as often."""
    return sum(comb(won + lost, losses) for losses in range(lost + 1)) / (1 << won + lost)
