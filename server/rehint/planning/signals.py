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
from rehint.metrics.outline import MemberOutline
from rehint.metrics.source import Source, last_line_of
from rehint.model.validation import Floats
from rehint.planning.ranges import Range, Run, Statement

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


_NOTHING = _Look("none", 0, frozenset(), 0, False, 0, False, False, False)


class Signals:
    """For the ranges of one file."""

    def __init__(self, source: Source, lines: Sequence[str]) -> None:
        self._source = source
        self._lines = lines
        self._code_lines = [line.strip() for line in source.code.split(b"\n")]
        self._copies = Counter(self._code_lines)
        self._pairs = Counter(pairwise(filter(None, self._code_lines)))

    def of(self, member: MemberOutline, ranges: Sequence[Range]) -> Floats:
        """A row for each range."""
        runs = {id(found.run): found.run for found in ranges}
        views = {key: _RunView(run, [self._look(s) for s in run.statements]) for key, run in runs.items()}
        host_lines = last_line_of(member.node) - member.line + 1
        return np.array([views[id(found.run)].signals(found, member, host_lines) for found in ranges])

    def _look(self, statement: Statement) -> _Look:
        node = statement.node
        inner = node.children[0] if node.type == "expression_statement" else node
        code = self._source.code[node.start_byte : node.end_byte]
        row = above = node.start_point[0]
        while above > 0 and not self._code_lines[above - 1]:
            above -= 1
        gap = [bool(line.strip()) for line in self._lines[above:row]]
        telling = [line for line in self._code_lines[row : last_line_of(node)] if len(line) > 12]
        return _Look(
            kind=_KIND_OF.get(inner.type, "other"),
            lines=last_line_of(node) - row,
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
        effects = [statement.effects for statement in run.statements]
        self._declared_before = [0, *accumulate((own.declared for own in effects), or_)]
        self._read_from = [0, *accumulate((own.read for own in reversed(effects)), or_)][::-1]
        self._used = [own.read | own.written | own.declared for own in effects] + [0]
        self._total = [0, *accumulate(look.lines for look in looks)]
        self._ties = [_likeness(self._looks[index - 1], look) for index, look in enumerate(self._looks)]
        owner = run.holder.parent
        holder = "none" if run.holder == run.function or not owner else _KIND_OF.get(owner.type, "other")
        self._holder = _ONE_HOT[holder]
        self._in_lambda = float(bool(run.function.parent and run.function.parent.type == "lambda_expression"))

    def signals(self, found: Range, member: MemberOutline, host_lines: int) -> list[float]:
        first, end, looks, statements = found.first, found.last + 1, self._looks, self._run.statements
        lines = found.span
        own_lines = self._total[end] - self._total[first]
        share = lines / host_lines
        result, last, edges = found.result, statements[end - 1].effects, (first - 1, first, end - 1, end)
        shared = found.effects.read | found.effects.written
        decisions = self._decisions[end] - self._decisions[first]
        before = statements[first - 1].effects if first else None
        after = statements[end].effects if end < len(statements) else None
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
            log1p(len(found.parameters)),
            len(found.parameters) > 4,
            len(found.undeclared) > 0,
            found.returns,
            result is not None,
            result is not None and result in found.parameters,
            result is not None and result.position in range(*statements[first].node.byte_range),
            log1p(found.effects.declared.bit_count()),
            bool(before and before.declared & found.effects.read),
            bool(after and after.read & (found.effects.declared | found.effects.written)),
            bool(statements[first].effects.declared & statements[end - 1].effects.read) and end - first > 1,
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
            decisions / (1 + member.flow.decisions),
            self._total[-1] / host_lines,
            (found.start_line - member.line) / host_lines,
            (member.line + host_lines - found.end_line) / host_lines,
            first <= self._largest < end,
            bool(before and before.declared & found.effects.read & ~self._read_from[end]),
            log1p((self._declared_before[first] & found.effects.read & ~self._read_from[end]).bit_count()),
            bool(last.declared),
            result is not None and bool(last.written or last.declared),
            result is not None and bool(self._run.statements[-1].returns) and end + 1 == len(statements),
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
