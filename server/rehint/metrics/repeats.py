"""Finds the runs of code that a class repeats, and the fingerprint by which a body is known elsewhere.

A pattern is cut into *pieces* after each `;`, `{` and `}`. A repeat grows from a *seed*: the fewest pieces that
hold enough code to be worth a method.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import accumulate, compress, count
from typing import NamedTuple

from rehint.metrics import tokens
from rehint.metrics.pattern import CONSTANT, VARIABLE, Pattern
from rehint.metrics.records import Repeat, Run

LEAST_LINES = 8
_LEAST_PIECES = 3
_LEAST_WORDS = 20
_MOST_DIFFERENCES = 6
_LEAST_VARIETY = 0.5

_ONE_MARK = bytes.maketrans(CONSTANT, VARIABLE)
_CLOSERS = frozenset({b"}", b");", b";", b"break;", b"));"})
_CONTINUATIONS = (b"}", b")", b";", b",", b"break;", b"else", b"catch", b"finally", b"case", b"default")
_DECLARED = re.compile(rb"[\w$>\]]\s++([a-z_$][\w$]*+)\s*+(?:[:;,)]|=(?!=))|([\w$]++)\s*+->")


class Body(NamedTuple):
    member: int  # its index in the class
    line: int  # of its opening brace
    code: bytes
    pattern: Pattern


def fingerprint(pattern: Pattern) -> int:
    """0 for a body that says one thing over and over, as a constructor's assignments do."""
    marks = pattern.marks.translate(_ONE_MARK)
    statements = marks.split(b";")
    if len(set(statements)) <= _LEAST_PIECES < len(statements) // 2 and marks.count(b"(") <= len(statements) // 2:
        return 0
    return int.from_bytes(blake2b(marks, digest_size=7).digest())


def repeats(bodies: Sequence[Body]) -> list[Repeat]:
    """In the order of their first runs."""
    return list(_Search(bodies).repeats()) if bodies else []


class _Search:
    def __init__(self, bodies: Sequence[Body]) -> None:
        self._bodies = bodies
        self._pieces: list[bytes] = []
        self._starts: list[int] = []  # of each body, in `_pieces`
        self._code_pieces: dict[int, list[bytes]] = {}
        for body in bodies:
            self._starts.append(len(self._pieces))
            self._add(body.pattern)

    def _add(self, pattern: Pattern) -> None:
        """A body's own braces and its tables become pieces that equal no other, so that no run crosses them."""
        pieces = tokens.pieces(pattern.marks.translate(_ONE_MARK))
        barriers = [0, len(pieces) - 1]
        if pattern.tables:
            ends = list(accumulate(map(len, pieces)))
            barriers += (at for a, b in pattern.tables for at in range(bisect_right(ends, a), bisect_left(ends, b) + 1))
        for at in barriers:
            pieces[at] = b"\0%d" % (len(self._pieces) + at)
        self._pieces += pieces

    def repeats(self) -> Iterator[Repeat]:
        seeds = self._seeds()
        covered: set[int] = set()
        for start, (length, others) in seeds.items():
            if start in covered or len(others) < 2:
                continue
            starts, length = self._grown(start, length, others)
            length = self._trimmed(start, length)
            repeat = self._repeat(starts, length) if len(starts) > 1 and length else None
            covered.update(at for first in starts for at in range(first, first + max(1, length)))
            if repeat:
                yield repeat

    def _seeds(self) -> dict[int, tuple[int, list[int]]]:
        """By its start: the length of each seed, and the starts of all that equal it."""
        pieces = self._pieces
        triples = list(zip(pieces, pieces[1:], pieces[2:], strict=False))
        counts = Counter(triples)
        if len(counts) == len(triples):
            return {}
        repeated = list(compress(count(), map((1).__lt__, map(counts.__getitem__, triples))))
        words = [0, *accumulate(piece.count(VARIABLE) + piece.count(b"(") for piece in pieces)]
        equals: dict[tuple[bytes, ...], list[int]] = {}
        seeds = {}
        for start in repeated:
            end = max(start + _LEAST_PIECES, bisect_left(words, words[start] + _LEAST_WORDS))
            if end <= len(pieces) and counts[triples[end - 3]] > 1 and not pieces[start].startswith(_CONTINUATIONS):
                others = equals.setdefault(tuple(pieces[start:end]), [])
                others.append(start)
                seeds[start] = end - start, others
        return seeds

    def _grown(self, start: int, length: int, starts: list[int]) -> tuple[list[int], int]:
        """The longest run from `start` that stands elsewhere too. It stops where its own next copy begins."""
        pieces = self._pieces
        nearest = min(abs(other - start) for other in starts if other != start)
        if nearest < length:
            return starts, 0
        while length < nearest:
            agreeing = [other for other in starts if pieces[other + length] == pieces[start + length]]
            if len(agreeing) < 2:
                break
            if len(agreeing) < len(starts):
                nearest = min(abs(other - start) for other in agreeing if other != start)
            starts, length = agreeing, length + 1
        apart: list[int] = []
        for other in starts:
            if not apart or other >= apart[-1] + length:
                apart.append(other)
        return apart, length

    def _trimmed(self, start: int, length: int) -> int:
        """Without the heads of blocks at its end, and the ends of blocks that began before it."""
        pieces = self._pieces[start : start + length]
        depths = [0, *accumulate(piece.endswith(b"{") - piece.endswith(b"}") for piece in pieces)]
        while length and (pieces[length - 1].endswith(b"{") or (pieces[length - 1] in _CLOSERS and depths[length] < 0)):
            length -= 1
        return length

    def _repeat(self, starts: list[int], length: int) -> Repeat | None:
        located = [self._located(start, length) for start in starts]
        runs = [run for _, run in located]
        if max(run.lines for run in runs) < LEAST_LINES:
            return None
        first, *others = (self._code(body, run, length) for body, run in located)
        telling = [piece for piece in self._pieces[starts[0] : starts[0] + length] if piece not in _CLOSERS]
        is_varied = len(set(telling)) >= max(_LEAST_PIECES, _LEAST_VARIETY * len(telling))
        if min(_differences(first, other) for other in others) > (_MOST_DIFFERENCES if is_varied else 1):
            return None
        return Repeat(runs, length)

    def _code(self, body: Body, run: Run, length: int) -> bytes:
        if body.member not in self._code_pieces:
            self._code_pieces[body.member] = tokens.pieces(body.code)
        return b"".join(self._code_pieces[body.member][run.first_piece : run.first_piece + length])

    def _located(self, start: int, length: int) -> tuple[Body, Run]:
        index = bisect_right(self._starts, start) - 1
        body, first = self._bodies[index], start - self._starts[index]
        begin, end = body.pattern.span_of_pieces(first, length)
        rows = body.pattern.row_at(begin), body.pattern.row_at(end - 1)
        lines = body.pattern.lines_between(begin, end)
        return body, Run(body.member, body.line + rows[0], body.line + rows[1], lines, first)


def _differences(one: bytes, other: bytes) -> int:
    """How many parameters one method would need for what differs. A run's own variables need none."""
    declared = {name for names in _DECLARED.findall(one) for name in names}
    words, other_words = ([word for word in tokens.operands(code) if word != b"this"] for code in (one, other))
    return len({(a, b) for a, b in zip(words, other_words, strict=False) if a != b and a not in declared})
