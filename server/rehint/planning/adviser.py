"""Chooses which single proposals to make for a class, and carries one out."""

from collections.abc import Iterator
from itertools import islice

from rehint.hints.limits import Limits
from rehint.hints.smells import smells_of
from rehint.metrics.records import JavaClass
from rehint.planning.extract_class import class_extractions
from rehint.planning.extract_method import extractions
from rehint.planning.proposals import Depth, Proposal
from rehint.planning.steps import Target
from rehint.planning.subject import Subject

_LEAST_LINES_OF_A_HOST = 10
_MOST_HOSTS = 3
_RANGES_FOR_A_SMELL = 3
_RANGES_FOR_ANY_METHOD = 5
_GROUPS = 2


def advise(subject: Subject, java_class: JavaClass, target: Target, depth: Depth) -> list[Proposal]:
    """`java_class` was measured from the subject's text. The first proposal is the best first step."""
    if subject.file.tree.flaw or depth == "none":
        return []
    if depth == "all":
        return list(_for_every_method(subject, java_class))
    return list(islice(_helpful(subject, java_class, target), 1 if depth == "first" else None))


def _helpful(subject: Subject, java_class: JavaClass, target: Target) -> Iterator[Proposal]:
    smells = smells_of(java_class, Limits(target.max_cognitive, target.max_lines))
    hosts = dict.fromkeys(smell.member for smell in smells if smell.member and not smell.places)
    wanted = (host for host in hosts if target.signatures is None or host.signature in target.signatures)
    for host in islice(wanted, _MOST_HOSTS):
        yield from islice(extractions(subject, java_class, host, helpful_only=True), _RANGES_FOR_A_SMELL)
    if target.signatures is None:
        yield from islice(class_extractions(subject, java_class), _GROUPS)


def _for_every_method(subject: Subject, java_class: JavaClass) -> Iterator[Proposal]:
    for host in java_class.members:
        if host.span >= _LEAST_LINES_OF_A_HOST:
            yield from islice(extractions(subject, java_class, host, helpful_only=False), _RANGES_FOR_ANY_METHOD)
    yield from islice(class_extractions(subject, java_class), _GROUPS)
