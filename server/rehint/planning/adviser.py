"""Chooses which proposals to make for a class."""

from collections.abc import Iterator
from itertools import islice

from rehint.hints.drivers import drivers, is_tangled
from rehint.metrics.outline import TypeOutline
from rehint.metrics.records import JavaClass
from rehint.planning.extract_class import class_extractions
from rehint.planning.extract_method import extractions
from rehint.planning.proposals import Depth, Proposal
from rehint.planning.subject import Subject

_LEAST_LINES_OF_A_HOST = 10
_RANGES_FOR_A_DRIVER = 3
_RANGES_FOR_ANY_METHOD = 5
_GROUPS = 2


def advise(subject: Subject, java_class: JavaClass, depth: Depth) -> list[Proposal]:
    """`java_class` was measured from the subject's text. The first proposal is the best first step."""
    owner = subject.types.get((java_class.name, java_class.line))
    # Data flow through code that does not parse would be guesswork.
    if owner is None or subject.source.error_line or len(owner.members) != len(java_class.members):
        return []
    if depth == "all":
        return list(_for_every_method(subject, owner, java_class))
    return list(islice(_helpful(subject, owner, java_class), 1 if depth == "first" else None))


def _helpful(subject: Subject, owner: TypeOutline, java_class: JavaClass) -> Iterator[Proposal]:
    groups = islice(class_extractions(subject, owner, java_class), _GROUPS)
    if not is_tangled(java_class):
        yield from groups
    for host in drivers(java_class):
        index = java_class.members.index(host)
        yield from islice(extractions(subject, owner, java_class, index, helpful_only=True), _RANGES_FOR_A_DRIVER)
    yield from groups  # unless they came first


def _for_every_method(subject: Subject, owner: TypeOutline, java_class: JavaClass) -> Iterator[Proposal]:
    for index, host in enumerate(java_class.members):
        if host.span >= _LEAST_LINES_OF_A_HOST:
            ranges = extractions(subject, owner, java_class, index, helpful_only=False)
            yield from islice(ranges, _RANGES_FOR_ANY_METHOD)
    yield from islice(class_extractions(subject, owner, java_class), _GROUPS)
