"""Keeps a method's steps at one level: where branches or paragraphs get methods, their like siblings get one too."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from rehint.planning.cut import Cut, RangeCut
from rehint.planning.ranges import Run
from rehint.syntax.node import Node

_LEAST_LINES = 8
_LEAST_SHARE_OF_THE_SMALLEST = 0.6
_PARAGRAPHS_THAT_SET_A_LEVEL = 3
_MOST_COST = 3.2


def with_siblings(chosen: list[Cut], available: Iterable[Cut], check: Callable[[Cut], None]) -> list[Cut]:
    """A sibling takes the place of the cuts inside it."""
    families: dict[Node | Run, list[Cut]] = defaultdict(list)
    for cut in sorted(available, key=lambda cut: cut.cost):
        if isinstance(cut, RangeCut) and (family := cut.range.family):
            families[family].append(cut)
    for family, siblings in families.items():
        models = [cut for cut in siblings if cut in chosen]
        if len(models) < (_PARAGRAPHS_THAT_SET_A_LEVEL if isinstance(family, Run) else 1):
            continue
        least_lines = max(_LEAST_LINES, _LEAST_SHARE_OF_THE_SMALLEST * min(cut.size.lines for cut in models))
        for cut in (cut for cut in siblings if cut.size.lines >= least_lines):
            displaced = [other for other in chosen if other.overlaps(cut)]
            if all(other.lies_in(cut) and other not in siblings for other in displaced):
                check(cut)
                if cut.cost <= _MOST_COST + sum(other.cost for other in displaced):
                    chosen = [*(other for other in chosen if other not in displaced), cut]
    return sorted(chosen, key=lambda cut: cut.start)
