"""What the ranker sees of a range: the cues by which developers choose where to cut."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import log1p
from operator import or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rehint.model.validation import Floats
from rehint.planning.looks import DECISION, KINDS, Look, Looks, kind_of, words_in_code
from rehint.planning.naming.english import VAGUE_NOUNS, as_object, words_in
from rehint.planning.naming.nouns import cases_in
from rehint.planning.ranges import Range, Run
from rehint.refactorings.boundary import Ending
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, If

Columns = dict[str, NDArray[Any]]  # by the name of a signal, its value for each range


class Signals:
    """For the ranges of one file."""

    def __init__(self, file: JavaFile) -> None:
        self._looks = Looks(file.tree)

    def of(self, member: Node, ranges: Sequence[Range]) -> Columns:
        """There must be a range."""
        runs = {run: _RunView(run) for run in dict.fromkeys(found.run for found in ranges)}
        table = _Table(self._looks, list(runs), ranges)
        places = np.array([runs[found.run].place for found in ranges], dtype=float).T
        variables = np.array([runs[found.run].variables(found) for found in ranges], dtype=float).T
        place = dict(zip(_Place._fields, places, strict=True))
        holder = place.pop("holder")
        return {
            **dict(table.extent(member, ranges)),
            **dict(table.contents()),
            **dict(table.edges()),
            **dict(zip(_Variables._fields, variables, strict=True)),
            **place,
            **{f"in_{kind}": holder == index for index, kind in enumerate(KINDS)},
        }


class _Table:
    """The statements of all runs in one row, with a blank before and after each run."""

    def __init__(self, looks: Looks, runs: Sequence[Run], ranges: Sequence[Range]) -> None:
        rows, words, starts = [Look()], [frozenset[bytes]()], {}
        for run in runs:
            starts[run] = len(rows)
            rows += [*map(looks.of, run.statements), Look()]
            words += [*map(words_in_code, run.statements), frozenset()]
        self._of = dict(zip(Look._fields, np.array(rows, dtype=float).T, strict=True))
        self._ties = np.array([0.0, *(_likeness(*pair) for pair in pairwise(words))])  # to the statement before
        bounds = [
            (starts[r.run], r.first, r.last + 1, len(r.run.statements), r.run.last_before_its_jump) for r in ranges
        ]
        self._run_start, *offsets = np.array(bounds).T
        self._first, self._end, self._run_end, self._last_but_a_jump = self._run_start + np.array(offsets)
        self._likeness_of_ends = np.array(
            [_likeness(words[a], words[b - 1]) for a, b in zip(self._first, self._end, strict=True)]
        )
        self._lines = self._sum(self._of["lines"])

    def extent(self, member: Node, ranges: Sequence[Range]) -> Iterator[tuple[str, NDArray[Any]]]:
        first, end, lines = self._first, self._end, self._of["lines"]
        host_line = (member.field("name") or member).line
        host_lines = member.last_line - host_line + 1
        start_lines, end_lines = np.array([(found.start_line, found.end_line) for found in ranges]).T
        share = (end_lines - start_lines + 1) / host_lines
        run_lines = self._sum(lines, self._run_start, self._run_end)
        opens, closes = first == self._run_start, end == self._run_end
        yield from {
            "lines": np.log1p(end_lines - start_lines + 1),
            "host_lines": np.full(len(ranges), np.log1p(host_lines)),
            "share_of_host": share,
            "share_of_host_squared": share**2,
            "share_of_block": self._lines / run_lines,
            "share_of_decisions": self._sum(self._of["decisions"]) / (1 + len(DECISION.findall(member.code))),
            "block_share_of_host": run_lines / host_lines,
            "host_above": (start_lines - host_line) / host_lines,
            "host_below": (member.last_line + 1 - end_lines) / host_lines,
            "statements": np.log1p(end - first),
            "statements_of_block": np.log1p(self._run_end - self._run_start),
            "is_one_statement": end - first == 1,
            "opens_block": opens,
            "closes_block": closes,
            "is_whole_block": opens & closes,
            "is_block_but_its_jump": opens & ~closes & (end > self._last_but_a_jump),
            "holds_largest": self._most(lines, first, end) == self._most(lines, self._run_start, self._run_end),
            "share_of_largest": self._most(lines, first, end) / self._lines,
        }.items()

    def contents(self) -> Iterator[tuple[str, NDArray[Any]]]:
        of, second, end = self._of, self._first + 1, self._end
        for name in ("decisions", "calls", "throws", "is_logging"):
            yield f"sum_of_{name}", np.log1p(self._sum(of[name]))
        for name in ("blank_above", "comment_above"):
            yield f"inner_{name}", np.log1p(self._sum(of[name], second))
        for name in ("repeated", "alike"):
            yield f"share_{name}", self._sum(of[name] * of["lines"]) / self._lines
            yield f"least_{name}", -self._most(-of[name], self._first, end)
        for name in ("is_echo", "is_alike_echo"):
            yield f"inner_{name}", self._sum(of[name], second) / np.maximum(1, end - second)
        yield "weakest_tie", -self._most(-self._ties, second, end) * (end > second)
        yield "likeness_of_ends", self._likeness_of_ends
        is_alone = self._sum(of["comment_above"], second) == 0
        yield "is_named_by_a_comment", of["is_described"][self._first] * is_alone

    def edges(self) -> Iterator[tuple[str, NDArray[Any]]]:
        of, first, end = self._of, self._first, self._end
        for edge, index in (("start", first), ("end", end)):
            yield f"tie_at_{edge}", self._ties[index]
            for name in ("blank_above", "comment_above", "is_described", "is_echo", "is_alike_echo"):
                yield f"{name}_at_{edge}", of[name][index]
        for edge, index in (("before", first - 1), ("first", first), ("last", end - 1), ("after", end)):
            yield f"{edge}_lines", np.log1p(of["lines"][index])
            yield from ((f"{edge}_{name}", of[name][index]) for name in ("repeated", "alike", "is_logging"))
            kinds = of["kind"][index]
            yield from ((f"{edge}_is_{kind}", kinds == number) for number, kind in enumerate(KINDS))

    def _sum(self, values: Floats, start: NDArray[Any] | None = None, end: NDArray[Any] | None = None) -> Floats:
        totals = np.concatenate([[0], np.cumsum(values)])
        return np.asarray(totals[self._end if end is None else end] - totals[self._first if start is None else start])

    @staticmethod
    def _most(values: Floats, start: NDArray[Any], end: NDArray[Any]) -> Floats:
        return np.asarray(np.maximum.reduceat(values, np.column_stack([start, end]).ravel())[::2])


class _Place(NamedTuple):
    holder: int
    is_in_lambda: bool
    is_else: bool
    is_named_by_its_case: bool
    depth: float


class _Variables(NamedTuple):
    inputs: float
    has_many_inputs: bool
    has_scratch: bool
    leaves_declarations: bool
    always_jumps: bool
    may_jump: bool
    returns_values: bool
    has_shortcuts: bool
    has_result: bool
    updates_result: bool
    opens_with_result: bool
    ends_with_result: bool
    is_named_by_its_result: bool
    share_with_result: float
    result_is_returned: bool
    declarations: float
    reads_declaration_before: bool
    alone_reads_declaration_before: bool
    declarations_only_it_reads: float
    is_read_next: bool
    last_reads_first: bool
    ends_with_declaration: bool
    shared_with_before: float
    shared_with_after: float


class _RunView:
    """Running totals over a run, so that a range's variables take constant time."""

    def __init__(self, run: Run) -> None:
        self._run = run
        effects = run.effects
        self._declared_before = [0, *accumulate((effect.declared for effect in effects), or_)]
        self._declared = [effect.declared for effect in effects] + [0]  # the last also stands before the first
        self._read = [effect.read for effect in effects] + [0]
        self._read_from = list(accumulate(reversed(self._read), or_))[::-1]
        self._used = [effect.read | effect.written | effect.declared for effect in effects] + [0]
        self._lines_using = cache(self._count_lines_using)
        owner = run.holder.parent if isinstance(run.holder, Block) else run.holder
        holder = 0 if run.is_function_body else kind_of(owner)
        is_else = isinstance(owner, If) and owner.otherwise in (run.holder, run.statements[0])
        has_case = isinstance(owner, If) and not is_else and any(case for case, _ in cases_in(owner.condition))
        depth = sum(isinstance(node, Block) for node in run.statements[0].ancestors())
        is_in_lambda = run.flow.function.kind == "lambda_expression"
        self.place = _Place(holder, is_in_lambda, is_else, has_case or KINDS[holder] == "switch", min(depth, 5))

    def variables(self, found: Range) -> _Variables:
        boundary, run, first, end = found.boundary, self._run, found.first, found.last + 1
        result, effects, last = boundary.output, boundary.effects, run.effects[end - 1]
        bit = run.flow.member.bit_of[result] if result else 0
        only_here, shared = effects.read & ~self._read_from[end], effects.read | effects.written
        using = self._lines_using(bit)
        return _Variables(
            inputs=log1p(len(boundary.inputs)),
            has_many_inputs=len(boundary.inputs) > 4,
            has_scratch=bool(boundary.scratch),
            leaves_declarations=bool(boundary.left_behind),
            always_jumps=boundary.ending is Ending.JUMPS,
            may_jump=boundary.ending is Ending.MAY_JUMP,
            returns_values=boundary.returns_values,
            has_shortcuts=bool(boundary.shortcuts),
            has_result=bool(bit),
            updates_result=result in boundary.inputs,
            opens_with_result=bool(self._declared[first] & bit),
            ends_with_result=bool((last.written | last.declared) & bit),
            is_named_by_its_result=result is not None and _is_telling(result.name),
            share_with_result=(using[end] - using[first]) / (run.lines_before[end] - run.lines_before[first]),
            result_is_returned=bool(bit) and end == run.last_before_its_jump + 1 < len(run.statements),
            declarations=log1p(effects.declared.bit_count()),
            reads_declaration_before=bool(self._declared[first - 1] & effects.read),
            alone_reads_declaration_before=bool(self._declared[first - 1] & only_here),
            declarations_only_it_reads=log1p((self._declared_before[first] & only_here).bit_count()),
            is_read_next=bool(self._read[end] & (effects.declared | effects.written)),
            last_reads_first=bool(self._declared[first] & last.read) and end - first > 1,
            ends_with_declaration=bool(last.declared),
            shared_with_before=_share_of(self._used[first - 1], shared),
            shared_with_after=_share_of(self._used[end], shared),
        )

    def _count_lines_using(self, variable: int) -> list[int]:
        pairs = zip(self._run.lines, self._used, strict=False)
        return list(accumulate((lines * bool(used & variable) for lines, used in pairs), initial=0))


@lru_cache(maxsize=1024)
def _is_telling(name: str) -> bool:
    return not VAGUE_NOUNS.issuperset(as_object(words_in(name)))


def _likeness(one: frozenset[bytes], other: frozenset[bytes]) -> float:
    return len(one & other) / max(1, min(len(one), len(other)))


def _share_of(variables: int, others: int) -> float:
    return (variables & others).bit_count() / max(1, variables.bit_count())
