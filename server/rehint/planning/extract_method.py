"""Proposes ranges to extract from one method."""

from collections.abc import Iterator
from itertools import islice
from math import log

from rehint.metrics.outline import TypeOutline
from rehint.metrics.records import JavaClass, Member
from rehint.planning.naming import method_name
from rehint.planning.proposals import ExtractMethod
from rehint.planning.ranges import Range, RangeFinder
from rehint.planning.ranker import best_first, shipped_ranker
from rehint.planning.rewrite import rewrite
from rehint.planning.subject import Subject

# A range that is worth the trouble leaves two methods that are both clearly smaller than the one.
_LEAST_LINES = 8
_LEAST_SHARE = 0.15
_LINES_WORTH_MOVING_FROM_ANY_METHOD = 18
_MOST_SHARE = 0.7
_MOST_PARAMETERS = 6
# How far these outweigh being the likelier cut: moving more, up to a point; doing one thing; few parameters.
_WEIGHT_OF_GAIN = 2.0
_SHARE_THAT_GAINS_ENOUGH = 0.25
_WEIGHT_OF_A_PARAGRAPH = 1.5
_WEIGHT_OF_A_PARAMETER = 0.5
# How much two ranges must differ.
_OTHER_CUT = 0.2
_OTHER_ADVICE = 0.6
_MOST_ATTEMPTS = 20


def extractions(
    subject: Subject, owner: TypeOutline, java_class: JavaClass, index: int, *, helpful_only: bool
) -> Iterator[ExtractMethod]:
    """For the class's member at `index`: best first, and each really different from those before."""
    member, host = owner.members[index], java_class.members[index]
    if member.node.type == "enum_constant":  # a method cannot follow it
        return
    ranges = list(RangeFinder(subject.source, owner, member).ranges())
    if helpful_only:
        ranges = [found for found in ranges if _is_worthwhile(found, host)]
    if not ranges:
        return
    scores = shipped_ranker().scores(subject.signals.of(member, ranges))
    if helpful_only:
        scores += [_net_gain(found, host) for found in ranges]
    before = subject.scored(java_class.metrics)
    ranked = best_first(ranges, scores, host.span, _OTHER_ADVICE if helpful_only else _OTHER_CUT)
    for found in islice(ranked, _MOST_ATTEMPTS):
        name = method_name(subject.source, subject.lines, found, host.name, subject.method_names)
        edit = rewrite(subject.source, subject.lines, member, found, name)
        if (outcome := subject.after_extracting(java_class, host, member, edit)) is None:
            continue
        after = subject.scored(outcome[0])
        if after.probability < before.probability or not helpful_only:
            yield ExtractMethod(
                class_name=java_class.name,
                name=name,
                lines_moved=found.span,
                before=before,
                after=after,
                host=host,
                host_after=outcome[1],
                parameters=[parameter.name for parameter in found.parameters],
                result=found.result.name if found.result else None,
                rewrite=edit,
            )


def _share(found: Range, host: Member) -> float:
    return found.span / host.span


def _is_worthwhile(found: Range, host: Member) -> bool:
    lines, share = found.span, _share(found, host)
    is_large = lines >= _LINES_WORTH_MOVING_FROM_ANY_METHOD or (lines >= _LEAST_LINES and share >= _LEAST_SHARE)
    is_simple = len(found.parameters) <= _MOST_PARAMETERS and not _has_stray_result(found)
    return is_large and share <= _MOST_SHARE and is_simple


def _has_stray_result(found: Range) -> bool:
    """Whether it only has a result because a declaration that belongs to other code came along."""
    statements = found.run.statements
    for index in (found.first, found.last) if found.result and found.first < found.last else ():
        own = statements[index]
        if found.result and found.result.position in range(*own.node.byte_range):
            others = [other.effects for other in found.statements if other is not own]
            is_tied = any(e.declared & own.effects.read or (e.read | e.written) & own.effects.declared for e in others)
            return not is_tied
    return False


def _net_gain(found: Range, host: Member) -> float:
    share = _share(found, host)
    gain = log(min(share, 1 - share, _SHARE_THAT_GAINS_ENOUGH))
    burden = max(0, len(found.parameters) - 3)
    return _WEIGHT_OF_GAIN * gain - _WEIGHT_OF_A_PARAGRAPH * log(found.paragraphs) - _WEIGHT_OF_A_PARAMETER * burden
