"""Proposes single ranges to extract from one method."""

from collections.abc import Iterator
from itertools import islice
from math import log

from rehint.metrics.records import JavaClass, Member
from rehint.planning import costs
from rehint.planning.members import node_of
from rehint.planning.naming import names_for_statements
from rehint.planning.pairs import Pairs
from rehint.planning.proposals import ExtractMethod
from rehint.planning.ranges import Range, RangeFinder
from rehint.planning.ranker import best_first, shipped_ranker
from rehint.planning.subject import Subject
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import with_comments
from rehint.syntax.node import Node
from rehint.syntax.text import readable, split_lines

# A range that is worth the trouble leaves two methods that are both clearly smaller than the one.
_LEAST_LINES = 8
_LEAST_SHARE = 0.15
_LINES_WORTH_MOVING_FROM_ANY_METHOD = 18
_MOST_SHARE = 0.7
# How far these outweigh being the likelier cut: moving more, up to a point; and what a reviewer would object to.
_WEIGHT_OF_GAIN = 2.0
_SHARE_THAT_GAINS_ENOUGH = 0.25
_WEIGHT_OF_COST = 3.0
# How much two ranges must differ.
_OTHER_CUT = 0.2
_OTHER_ADVICE = 0.6
_MOST_ATTEMPTS = 20


def extractions(
    subject: Subject, java_class: JavaClass, host: Member, *, helpful_only: bool
) -> Iterator[ExtractMethod]:
    """Best first, and each really different from those before."""
    if (node := node_of(subject.file, host)) is None:
        return
    ranges = list(RangeFinder(subject.file, node).ranges())
    if helpful_only:
        pairs = Pairs(node)
        priced = {r: costs.cost_of(r, pairs) for r in ranges if _is_worthwhile(r, host)}
        ranges = [extracted for extracted, cost in priced.items() if cost < costs.TOO_DEAR]
    if not ranges:
        return
    scores = shipped_ranker().scores(subject.signals.of(node, ranges))
    if helpful_only:
        scores += [_WEIGHT_OF_GAIN * _gain(r, host) - _WEIGHT_OF_COST * priced[r] for r in ranges]
    ranked = best_first(ranges, scores, host.span, _OTHER_ADVICE if helpful_only else _OTHER_CUT)
    for extracted in islice(ranked, _MOST_ATTEMPTS):
        try:
            proposal = _proposal(subject, java_class, host, node, extracted)
        except Refusal:
            continue
        if proposal and (proposal.after.probability < proposal.before.probability or not helpful_only):
            yield proposal


def _proposal(
    subject: Subject, java_class: JavaClass, host: Member, node: Node, extracted: Range
) -> ExtractMethod | None:
    boundary = extracted.boundary
    extraction = Extraction(subject.file, with_comments(extracted.statements), boundary)
    names = names_for_statements(subject.file, boundary).names
    edits = extraction.edits(names[0]) if names else []
    if not edits or (outcome := subject.after(java_class, host, node, edits)) is None:
        return None
    call = next(edit for edit in edits if edit.start <= extracted.start < edit.end)
    method = next(edit for edit in edits if edit.start >= extracted.end)
    return ExtractMethod(
        class_name=java_class.name,
        name=names[0],
        alternatives=names[1:3],
        lines_moved=extracted.span,
        before=subject.scored(java_class.metrics),
        after=subject.scored(outcome[0]),
        host=host,
        host_after=outcome[1],
        parameters=[readable(parameter.name) for parameter in extraction.method.parameters],
        result=readable(boundary.output.name) if boundary.output else None,
        start_line=extracted.start_line,
        end_line=extracted.end_line,
        span=(extracted.start, extracted.end),
        call=split_lines(readable(subject.file.tree.indent_at(call.start) + call.text)),
        method=split_lines(readable(method.text.lstrip(";\r\n"))),
    )


def _is_worthwhile(extracted: Range, host: Member) -> bool:
    lines, share = extracted.span, extracted.span / host.span
    is_large = lines >= _LINES_WORTH_MOVING_FROM_ANY_METHOD or (lines >= _LEAST_LINES and share >= _LEAST_SHARE)
    return is_large and share <= _MOST_SHARE


def _gain(extracted: Range, host: Member) -> float:
    share = extracted.span / host.span
    return log(min(share, 1 - share, _SHARE_THAT_GAINS_ENOUGH))
