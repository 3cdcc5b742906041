"""Turns ideas for a name into the few that a new method may take."""

from collections.abc import Iterable
from typing import NamedTuple

from rehint.planning.members import name_of
from rehint.planning.naming.english import QUERIES, Words, words_in
from rehint.refactorings.method_names import is_safe_to_propose
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import member_holding
from rehint.syntax.node import Node
from rehint.syntax.words import camel_case

MOST_NAMES = 6
_MOST_LETTERS = 40


class Idea(NamedTuple):
    words: Words
    quality: float


class Naming(NamedTuple):
    names: list[str]  # the best first; each is free to use
    quality: float  # from 0 to 1: how well the best tells what the code does


def proposable(file: JavaFile, place: Node, ideas: Iterable[Idea]) -> Naming:
    """`ideas` come best first."""
    host = words_in(file.as_proposed(name_of(member_holding(place)[1])))
    qualities: dict[str, float] = {}
    for words, quality in ideas:
        name = camel_case(words)
        is_sound = len(set(words)) == len(words) > 1 and len(name) <= _MOST_LETTERS and not name[-1].isdigit()
        is_new = name not in qualities and not _says_the_same(words, host)
        if is_sound and is_new and is_safe_to_propose(name, file, place):
            qualities[name] = quality
            if len(qualities) == MOST_NAMES:
                break
    return Naming(list(qualities), next(iter(qualities.values()), 0.0))


def _says_the_same(words: Words, host: Words) -> bool:
    """As `determineTax` would in `computeTax`."""
    return words in (host, host[1:]) or (words[1:] == host[1:] and QUERIES.issuperset(words[:1] + host[:1]))
