"""Finds the runs of code that a class repeats, and the fingerprint by which a body is known elsewhere.

A pattern is cut into *pieces* after each `;`, `{` and `}`. A repeat grows from a *seed*: the fewest pieces that
hold enough code to be worth a method.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import accumulate
from math import inf
from typing import NamedTuple

from rehint.metrics import tokens
from rehint.metrics.pattern import CONSTANT, VARIABLE, Pattern
from rehint.metrics.records import LEAST_LINES_OF_A_RUN, Repeat, Run

_LEAST_PIECES = 3
_LEAST_WORDS = 20
_WORDS_OF_A_LARGE_RUN = 36
_SHARE_THAT_STANDS_FOR_A_RUN = 0.6
_COPIES_COMPARED = 20
_STRINGS_FOR_A_DECLARATION = 0.75
_LEAST_VARIETY = 0.5

_ONE_MARK = bytes.maketrans(CONSTANT, VARIABLE)
_NO_WORD_MARKS = bytes(c for c in range(256) if c not in VARIABLE + b"(\n")
_CLOSERS = frozenset({b"}", b");", b";", b"break;", b"));"})
_LABELS = (b"case", b"default:", b"default->")
_REST_OF_A_STATEMENT = (b")", b";", b",", b"else", b"catch", b"finally")
_CONTINUATIONS = (*_REST_OF_A_STATEMENT, b"}", b"break;")
_STRING = re.compile(rb'"\w+"')
_ASSIGNED = re.compile(rb"(?<![\w$])([\w$]++)\s*+=(?!=)")
_DECLARED = re.compile(rb"[\w$>\]]\s++([a-z_$][\w$]*+)\s*+(?:[:;,)]|=(?!=))|(?<![\w$])([\w$]++)\s*+->")


class Body(NamedTuple):
    member: int  # its index in the class
    line: int  # of its opening brace
    code: bytes
    pattern: Pattern


def fingerprint(pattern: Pattern, code: bytes, decisions: int) -> int:
    """0 for a body that says one thing over and over, as a constructor's assignments do."""
    marks = pattern.marks.translate(_ONE_MARK)
    statements = marks.split(b";")
    if len(set(statements)) <= _LEAST_PIECES < len(statements) // 2 and marks.count(b"(") <= len(statements) // 2:
        return 0
    # A list of declarations, such as of options or of menu items, lies in its strings. Only its form is like others.
    if not decisions and len(strings := _STRING.findall(code)) >= _STRINGS_FOR_A_DECLARATION * len(statements):
        marks += b"".join(strings)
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
        """A body's own braces become pieces that equal no other, so that no run crosses them."""
        pieces = tokens.pieces(pattern.marks.translate(_ONE_MARK))
        for at in (0, len(pieces) - 1):
            pieces[at] = b"\0%d" % (len(self._pieces) + at)
        self._pieces += pieces

    def repeats(self) -> Iterator[Repeat]:
        covered: set[int] = set()
        for start, (seed_length, others) in self._seeds().items():
            if start in covered or len(others) < 2:
                continue
            starts, length = self._grown(start, seed_length, others)
            covered.update(at for first in starts for at in range(first, first + max(1, length)))
            if length and len(starts) > 1 and (repeat := self._best_part(starts, length)):
                yield repeat

    def _seeds(self) -> dict[int, tuple[int, list[int]]]:
        """By its start: the length of each seed, and the starts of all that equal it."""
        pieces = self._pieces
        words = _word_counts(pieces)
        # A quick sieve: the first three pieces of a seed recur, unless one long statement is all of it.
        heads = [
            piece if n >= _LEAST_WORDS else (piece, b, c)
            for n, piece, b, c in zip(words, pieces, pieces[1:], pieces[2:], strict=False)
        ]
        counts = Counter(heads)
        if len(counts) == len(heads):
            return {}
        totals = [0, *accumulate(words)]
        equals: dict[tuple[bytes, ...], list[int]] = {}
        seeds = {}
        for start in [at for at, head in enumerate(heads) if counts[head] > 1]:
            end = bisect_left(totals, totals[start] + _LEAST_WORDS)
            if end <= len(pieces) and not pieces[start].removeprefix(b"else").startswith((*_CONTINUATIONS, b"{")):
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

    def _best_part(self, starts: list[int], length: int) -> Repeat | None:
        """Whole statements can become a method. A run that cuts through blocks must be large, or exact."""
        pieces = self._pieces[starts[0] : starts[0] + length]
        whole = _whole_statements(pieces, self._pieces[starts[0] + length])
        statements = self._repeat([start + whole.start for start in starts], len(whole)) if whole else None
        if statements and len(whole) >= _SHARE_THAT_STANDS_FOR_A_RUN * length:
            return statements
        while pieces and (pieces[-1].endswith(b"{") or pieces[-1] in _CLOSERS):
            pieces.pop()
        is_small = sum(_word_counts(pieces)) < _WORDS_OF_A_LARGE_RUN
        return (self._repeat(starts, len(pieces), must_agree=is_small) if pieces else None) or statements

    def _repeat(self, starts: list[int], length: int, *, must_agree: bool = False) -> Repeat | None:
        located = [self._located(start, length) for start in starts]
        runs = [run for _, run in located]
        if max(run.lines for run in runs) < LEAST_LINES_OF_A_RUN:
            return None
        first, *others = (self._code(body, run, length) for body, run in located[:_COPIES_COMPARED])
        telling = [piece for piece in self._pieces[starts[0] : starts[0] + length] if piece not in _CLOSERS]
        is_varied = len(set(telling)) >= max(_LEAST_PIECES, _LEAST_VARIETY * len(telling))
        # A list of like statements is only worth sharing if the copies all but agree.
        allowed = 0 if must_agree else inf if is_varied else 1
        return Repeat(runs, length) if any(_can_share(first, other, allowed) for other in others) else None

    def _code(self, body: Body, run: Run, length: int) -> bytes:
        if body.member not in self._code_pieces:
            self._code_pieces[body.member] = tokens.pieces(body.code)
        return b"".join(self._code_pieces[body.member][run.first_piece : run.first_piece + length])

    def _located(self, start: int, length: int) -> tuple[Body, Run]:
        index = bisect_right(self._starts, start) - 1
        body, first = self._bodies[index], start - self._starts[index]
        begin, end = body.pattern.span_of_pieces(first, length)
        rows = body.pattern.row_at(begin), body.pattern.row_at(end - 1)
        lines = body.pattern.logic_lines_between(begin, end)
        return body, Run(body.member, body.line + rows[0], body.line + rows[1], lines, first)


def _word_counts(pieces: list[bytes]) -> list[int]:
    """The variables and parentheses of each, counted in one pass."""
    return list(map(len, b"\n".join(pieces).translate(None, _NO_WORD_MARKS).split(b"\n")))


def _whole_statements(pieces: list[bytes], following: bytes) -> range:
    """The longest stretch of complete statements that lie side by side."""
    best = range(0)
    starts: list[int | None] = [0]  # of the stretch in each open block
    for at, (piece, after) in enumerate(zip(pieces, [*pieces[1:], following], strict=True)):
        if piece.startswith(_LABELS):
            starts[-1] = None
        elif starts[-1] is None and not piece.startswith(_CONTINUATIONS):
            starts[-1] = at
        if piece.endswith(b"{"):
            starts.append(None)
            continue
        if piece.endswith(b"}"):
            starts = starts[:-1] or [None]
        # A `for` header has semicolons of its own.
        is_complete = not (
            after.startswith(_REST_OF_A_STATEMENT) or piece.startswith(b"for(") or _closes_a_header(after)
        )
        if (start := starts[-1]) is not None and is_complete and at + 1 - start > len(best):
            best = range(start, at + 1)
    return best


def _closes_a_header(piece: bytes) -> bool:
    return piece.count(b")") > piece.count(b"(")


def _can_share(one: bytes, other: bytes, most_differences: float) -> bool:
    """What differs would become parameters, and at most one result. A run's own variables need neither."""
    declared = {name for names in _DECLARED.findall(one) for name in names}
    words, other_words = ([word for word in tokens.operands(code) if word != b"this"] for code in (one, other))
    differing = {(a, b) for a, b in zip(words, other_words, strict=False) if a != b and a not in declared}
    assigned = {a for a, _ in differing}.intersection(_ASSIGNED.findall(one))
    return len(assigned) <= 1 and len(differing) <= most_differences
