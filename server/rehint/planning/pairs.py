"""Calls that belong together, such as a lock and its unlock. No new method may take one without the other."""

import re
from bisect import bisect_left
from collections import defaultdict

from rehint.syntax.node import Node
from rehint.syntax.words import words_of

_CLOSING_WORD = {
    "lock": "unlock",
    "acquire": "release",
    "retain": "release",
    "open": "close",
    "begin": "end",
    "push": "pop",
    "enter": "exit",
    "suspend": "resume",
    "indent": "unindent",
}
_CALL = re.compile(r"(?<![\w$])((?:[\w$]++(?:\(\))?\s*+\.\s*+)*+)([\w$]++)\s*+\(")


class Pairs:
    def __init__(self, member: Node) -> None:
        opened, closed = defaultdict(list), defaultdict(list)
        for match in _CALL.finditer(member.tree.code, member.start, member.end):
            words = [word for word in words_of(match[2]) if word not in ("try", "interruptibly")]
            subject = "".join(match[1].split()).removeprefix("this.")
            for word in set(words):
                rest = tuple(other for other in words if other != word)
                if word in _CLOSING_WORD:
                    opened[subject, _CLOSING_WORD[word], rest].append(match.start())
                else:
                    closed[subject, word, rest].append(match.start())
        self._pairs = [(starts, closed[key]) for key, starts in opened.items() if key in closed]

    def is_parted_by(self, start: int, end: int) -> bool:
        def holds_any(positions: list[int]) -> bool:
            return bisect_left(positions, start) < bisect_left(positions, end)

        return any(holds_any(openings) != holds_any(closings) for openings, closings in self._pairs)
