"""Proposes names for a new method or class from what its code says about itself."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rehint.planning.members import name_of
from rehint.refactorings.boundary import Boundary
from rehint.refactorings.method_names import is_safe_to_propose
from rehint.refactorings.selection import with_comments
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node
from rehint.syntax.words import camel_case, words_of

_ACTIONS = frozenset(
    """add adjust append apply bind build calculate check clean clear close collect compute configure convert copy
    count create decode delete determine draw encode ensure fetch fill filter find flush format generate get
    handle init initialize initialise insert load log look make mark merge move notify open parse prepare print
    process put read record refresh register release remove render report reset resolve restore run save scan
    schedule search select send set setup show shutdown skip sort split start stop store update validate verify
    wait write""".split()
)
_FILLER = frozenset({"a", "an", "the", "all", "any", "our", "its", "this", "now", "first", "then", "also"})
_CLAUSE = re.compile(r"[,.;:(]|\s(?:if|so|when|because|that|which|and|to|for|in|of|from|with|by|on|as|before|after)\s")
_TELLING_ACTIONS = _ACTIONS - {"get", "log", "set", "put", "add", "append", "print", "make"}
_MOST_NAMES = 6


class Naming(NamedTuple):
    names: list[str]  # the best first; each is free to use
    quality: float  # from 0 to 1: how well the best tells what the code does


def names_for_statements(file: JavaFile, boundary: Boundary, avoided: Collection[str] = ()) -> Naming:
    """`avoided` are words that would fit only one of several copies."""
    ideas = (([w for w in words if w not in avoided], quality) for words, quality in _ideas(file, boundary))
    return proposable(file, boundary.statements[0], ideas)


def proposable(file: JavaFile, place: Node, ideas: Iterable[tuple[list[str], float]]) -> Naming:
    qualities: dict[str, float] = {}
    for words, quality in ideas:
        if len(words) > 1 and len(qualities) < _MOST_NAMES and is_safe_to_propose(camel_case(words), file, place):
            qualities.setdefault(camel_case(words), quality)
    return Naming(list(qualities), next(iter(qualities.values()), 0.0))


def _ideas(file: JavaFile, boundary: Boundary) -> Iterator[tuple[list[str], float]]:
    first, selection = boundary.statements[0], with_comments(boundary.statements)
    code = file.tree.code[first.start : selection.last.end]
    clause = _CLAUSE.split(re.sub(r"^[\W\d]+", "", file.tree.text[selection.start : first.start]))[0]
    words = [word for word in words_of(clause) if word not in _FILLER]
    if 2 <= len(words) <= 5 and words[0] in _ACTIONS:
        yield words, 1.0
    arm = next((node for node in (first.parent, first.parent.parent) if node.child("switch_label")), None)
    if arm and (label := re.findall(r"[A-Z]\w*", arm.children[0].text)):
        yield ["handle", *words_of(label[-1])], 0.8
    if output := boundary.output:
        yield ["update" if output in boundary.inputs else "compute", *words_of(output.name)], 0.8
    called = [words_of(name) for name in re.findall(r"(\w+)\s*\(", code)]
    actions = [words for words in called if words and words[0] in _TELLING_ACTIONS]
    verb = (
        "validate" if code.count("throw ") > len(actions) else _commonest(words[0] for words in actions)[0] or "process"
    )
    variables = [*(local.name for local in reversed(boundary.inputs)), name_of(boundary.flow.member.member)]
    for subject in (*(words[1:] for words in actions if words[0] == verb), *map(words_of, variables)):
        yield [verb, *subject], 0.5
    for subject in map(words_of, variables):
        yield ["handle", *subject], 0.2


def _commonest(words: Iterable[str]) -> tuple[str, int]:
    return next(iter(Counter(words).most_common(1)), ("", 0))
