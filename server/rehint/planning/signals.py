"""What the ranker sees of a range: the cues by which developers choose where to cut."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import log1p
from operator import or_

import numpy as np

from rehint.metrics import tokens
from rehint.metrics.flow import LOOPS
from rehint.model.validation import Floats
from rehint.planning.ranges import Range, Run
from rehint.refactorings.boundary import Ending
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node
from rehint.syntax.statements import Block
from rehint.syntax.text import split_lines

_KINDS = ("none", "declaration", "if", "loop", "try", "switch", "return", "call", "assignment", "other")
_KIND_OF = {
    "local_variable_declaration": "declaration",
    "if_statement": "if",
    **dict.fromkeys(LOOPS, "loop"),
    **dict.fromkeys(("try_statement", "try_with_resources_statement", "catch_clause"), "try"),
    **dict.fromkeys(("switch_expression", "switch_block", "switch_rule"), "switch"),
    "return_statement": "return",
    "method_invocation": "call",
    "assignment_expression": "assignment",
}
_DECISION = re.compile(rb"\b(?:if|for|while|case|catch)\b")
_LOGGING = re.compile(rb"(?i)(?:if\s*\(\s*)?\w*log(?:ger)?\s*\.")
_ONE_HOT = {kind: [float(kind == other) for other in _KINDS] for kind in _KINDS}


@dataclass(frozen=True, slots=True)
class _Look:
    """One statement, as it appears."""

    kind: str
    lines: int
    words: frozenset[bytes]
    repeated: float  # the share of its lines that stand elsewhere in the file too
    is_echo: bool  # elsewhere it follows the same line as here
    decisions: int
    is_logging: bool
    blank_above: bool
    comment_above: bool


@dataclass(frozen=True, slots=True)
class _Host:
    line: int
    lines: int
    decisions: int


_NOTHING = _Look("none", 0, frozenset(), 0, False, 0, False, False, False)


class Signals:
    """For the ranges of one file."""

    def __init__(self, file: JavaFile) -> None:
        self._lines = file.tree.lines
        self._code_lines = [line.strip() for line in split_lines(file.tree.code)]
        self._copies = Counter(self._code_lines)
        self._pairs = Counter(pairwise(filter(None, self._code_lines)))

    def of(self, member: Node, ranges: Sequence[Range]) -> Floats:
        """A row for each range."""
        views = {run: _RunView(run, list(map(self._look, run.statements))) for run in {r.run for r in ranges}}
        line = (member.field("name") or member).line
        host = _Host(line, member.last_line - line + 1, len(_DECISION.findall(member.code.encode())))
        return np.array([views[found.run].signals(found, host) for found in ranges])

    def _look(self, node: Node) -> _Look:
        inner = node.children[0] if node.kind == "expression_statement" else node
        code = node.code.encode()
        row = above = node.line - 1
        while above > 0 and not self._code_lines[above - 1]:
            above -= 1
        gap = [bool(line.strip()) for line in self._lines[above:row]]
        telling = [line for line in self._code_lines[row : node.last_line] if len(line) > 12]
        return _Look(
            kind=_KIND_OF.get(inner.kind, "other"),
            lines=node.last_line - row,
            words=frozenset(tokens.operands(code)),
            repeated=sum(self._copies[line] > 1 for line in telling) / max(1, len(telling)),
            is_echo=self._pairs[self._code_lines[above - 1], self._code_lines[row]] > 1,
            decisions=len(_DECISION.findall(code)),
            is_logging=_LOGGING.match(code) is not None,
            blank_above=not all(gap),
            comment_above=any(gap),
        )


class _RunView:
    """Running totals over a run, so that a range's signals take constant time."""

    def __init__(self, run: Run, looks: list[_Look]) -> None:
        self._run = run
        self._looks = [*looks, _NOTHING]  # also stands before the first
        self._blanks = [0, *accumulate(look.blank_above for look in looks)]
        self._comments = [0, *accumulate(look.comment_above for look in looks)]
        self._repeated = [0, *accumulate(look.lines * look.repeated for look in looks)]
        self._echoes = [0, *accumulate(look.is_echo for look in looks)]
        self._decisions = [0, *accumulate(look.decisions for look in looks)]
        self._largest = max(range(len(looks)), key=lambda index: looks[index].lines)
        effects = run.effects
        self._declared_before = [0, *accumulate((own.declared for own in effects), or_)]
        self._read_from = [0, *accumulate((own.read for own in reversed(effects)), or_)][::-1]
        self._used = [own.read | own.written | own.declared for own in effects] + [0]
        self._total = [0, *accumulate(look.lines for look in looks)]
        self._ties = [_likeness(self._looks[index - 1], look) for index, look in enumerate(self._looks)]
        owner = run.holder.parent if isinstance(run.holder, Block) else run.holder
        self._holder = _ONE_HOT["none" if run.is_function_body else _KIND_OF.get(owner.kind, "other")]
        self._in_lambda = float(run.flow.function.kind == "lambda_expression")

    def signals(self, found: Range, host: _Host) -> list[float]:
        boundary, effects, host_lines = found.boundary, self._run.effects, host.lines
        first, end, looks, statements = found.first, found.last + 1, self._looks, self._run.statements
        lines = found.span
        own_lines = self._total[end] - self._total[first]
        share = lines / host_lines
        result, last, edges = boundary.output, effects[end - 1], (first - 1, first, end - 1, end)
        shared = boundary.effects.read | boundary.effects.written
        decisions = self._decisions[end] - self._decisions[first]
        before = effects[first - 1] if first else None
        after = effects[end] if end < len(statements) else None
        return [
            log1p(lines),
            log1p(host_lines),
            share,
            share * share,
            own_lines / self._total[-1],
            log1p(end - first),
            end - first == 1,
            first == 0,
            end == len(statements),
            first == 0 and end == len(statements),
            log1p(len(statements)),
            log1p(len(boundary.inputs)),
            len(boundary.inputs) > 4,
            len(boundary.scratch) > 0,
            boundary.ending is Ending.JUMPS,
            result is not None,
            result is not None and result in boundary.inputs,
            result is not None and statements[first].holds(result.node),
            log1p(boundary.effects.declared.bit_count()),
            bool(before and before.declared & boundary.effects.read),
            bool(after and after.read & (boundary.effects.declared | boundary.effects.written)),
            bool(effects[first].declared & effects[end - 1].read) and end - first > 1,
            looks[first].blank_above,
            looks[first].comment_above,
            looks[end].blank_above,
            looks[end].comment_above,
            log1p(self._blanks[end] - self._blanks[first + 1]),
            log1p(self._comments[end] - self._comments[first + 1]),
            (self._repeated[end] - self._repeated[first]) / own_lines,
            *(looks[index].repeated for index in edges),
            looks[first].is_echo,
            looks[end].is_echo,
            (self._echoes[end] - self._echoes[first + 1]) / max(1, end - first - 1),
            *(looks[index].is_logging for index in edges),
            log1p(decisions),
            decisions / (1 + host.decisions),
            self._total[-1] / host_lines,
            (found.start_line - host.line) / host_lines,
            (host.line + host_lines - found.end_line) / host_lines,
            first <= self._largest < end,
            bool(before and before.declared & boundary.effects.read & ~self._read_from[end]),
            log1p((self._declared_before[first] & boundary.effects.read & ~self._read_from[end]).bit_count()),
            bool(last.declared),
            result is not None and bool(last.written or last.declared),
            result is not None and statements[-1].kind == "return_statement" and end + 1 == len(statements),
            *(_share_of(self._used[index], shared) for index in (first - 1, end)),
            self._ties[first],
            self._ties[end],
            min(self._ties[first + 1 : end], default=0.0),
            _likeness(looks[first], looks[end - 1]),
            *(log1p(looks[index].lines) for index in edges),
            *(cue for index in edges for cue in _ONE_HOT[looks[index].kind]),
            *self._holder,
            self._in_lambda,
        ]


def _likeness(one: _Look, other: _Look) -> float:
    return len(one.words & other.words) / max(1, min(len(one.words), len(other.words)))


def _share_of(variables: int, others: int) -> float:
    return (variables & others).bit_count() / max(1, variables.bit_count())
