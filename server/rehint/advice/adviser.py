"""Chooses which proposals to make for a class."""

from collections.abc import Iterator
from itertools import islice

from rehint.advice.drivers import drivers
from rehint.advice.extract_class import class_extractions
from rehint.advice.extract_method import extractions
from rehint.advice.proposals import Depth, Proposal
from rehint.advice.subject import Subject
from rehint.java.outline import TypeOutline
from rehint.java.records import JavaClass

_LEAST_LINES_OF_A_HOST = 10
_RANGES_FOR_A_DRIVER = 3
_RANGES_FOR_ANY_METHOD = 5
_GROUPS = 2
# A class with a method this long or this hard to follow is tangled, and that comes first.
_LINES_OF_A_TANGLE = 50
_COGNITIVE_COMPLEXITY_OF_A_TANGLE = 25


def advise(subject: Subject, java_class: JavaClass, depth: Depth) -> list[Proposal]:
    """`java_class` was measured from the subject's text. The first proposal is the best first step."""
    owner = next((t for t in subject.types if (t.name, t.line) == (java_class.name, java_class.line)), None)
    # Data flow through code that does not parse would be guesswork.
    if owner is None or subject.source.error_line or len(owner.members) != len(java_class.members):
        return []
    if depth == "all":
        return list(_for_every_method(subject, owner, java_class))
    return list(islice(_helpful(subject, owner, java_class), 1 if depth == "first" else None))


def _helpful(subject: Subject, owner: TypeOutline, java_class: JavaClass) -> Iterator[Proposal]:
    hosts = drivers(java_class)
    is_tangled = any(h.lines >= _LINES_OF_A_TANGLE or h.cognitive >= _COGNITIVE_COMPLEXITY_OF_A_TANGLE for h in hosts)
    groups = islice(class_extractions(subject, owner, java_class), _GROUPS)
    if not is_tangled:
        yield from groups
    for host in hosts:
        index = java_class.members.index(host)
        yield from islice(extractions(subject, owner, java_class, index, helpful_only=True), _RANGES_FOR_A_DRIVER)
    if is_tangled:
        yield from groups


def _for_every_method(subject: Subject, owner: TypeOutline, java_class: JavaClass) -> Iterator[Proposal]:
    for index, host in enumerate(java_class.members):
        if host.end_line - host.line + 1 >= _LEAST_LINES_OF_A_HOST:
            ranges = extractions(subject, owner, java_class, index, helpful_only=False)
            yield from islice(ranges, _RANGES_FOR_ANY_METHOD)
    yield from islice(class_extractions(subject, owner, java_class), _GROUPS)
