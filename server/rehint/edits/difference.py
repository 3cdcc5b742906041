"""How two versions of a text relate: the edits between them, and where a line has gone."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, takewhile

from rehint.edits.change import Edit

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def edits_between(before: str, after: str) -> Iterator[Edit]:
    """In order. They leave equal lines alone, so that an editor's cursors, marks and folds stay where they are."""
    old, new = _LINE.findall(before), _LINE.findall(after)
    head, tail = _equal_ends(old, new)
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    starts = [0, *accumulate(map(len, old))][head:]
    for kind, first, last, new_first, new_last in SequenceMatcher(None, old[head:], new[head:]).get_opcodes():
        if kind != "equal":
            yield Edit(starts[first], starts[last], "".join(new[head + new_first : head + new_last]))


def followed_row(old: Sequence[str], new: Sequence[str], row: int) -> int | None:
    """Where a line of `old` stands in `new`. None if it was changed or deleted."""
    head, tail = _equal_ends(old, new)
    if row < head:
        return row
    if row >= len(old) - tail:
        return row + len(new) - len(old)
    equal = (other for other in range(head, len(new) - tail) if new[other] == old[row])
    return min(equal, key=lambda other: abs(other - row), default=None)


def _equal_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    head = _equal_start(old, new)
    return head, _equal_start(old[head:][::-1], new[head:][::-1])


def _equal_start(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))
