"""Chooses the groups to propose: those that are smells, then those most like what developers have really moved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import log

from rehint.metrics.class_graph import OF_EVERY_OBJECT, Part
from rehint.metrics.groups import (
    LEAST_METHODS,
    MOST_MEMBERS,
    MOST_SHARE,
    Group,
    OldClass,
    grown_groups,
    smelling_groups,
)
from rehint.metrics.themes import telling_words

# They predict a group's overlap with the real move. `benchmarks/real_moves.py --fit` prints them.
WEIGHTS = {
    "constant": 0.275,
    "share_of_methods": 0.682,
    "log_lines": -0.053,
    "log_methods_of_the_class": -0.047,
    "cohesion": 0.042,
    "private": 0.08,
    "adjacent": 0.075,
    "theme": 0.041,
    "times_found": 0.048,
}
_LEAST_SCORE = 0.27
_LEAST_SCORE_OF_A_FURTHER_GROUP = 0.16
_BONUS_IF_MOVABLE = 0.1
_LEAST_LINES = 15
_MOST_CALLS_BACK = 2
_LEAST_THEME = 0.5
_LEAST_COHESION = 0.35
_MOST_OVERLAP = 1 / 3


def proposed_groups(old_class: OldClass) -> Iterator[Group]:
    scores = {
        group: sum(WEIGHTS[name] * value for name, value in cues.items()) + _BONUS_IF_MOVABLE * old_class.lets_go(group)
        for group, cues in candidates(old_class.parts).items()
    }
    smells = smelling_groups(old_class)
    proposed: list[set[Part]] = []
    for group in (*smells, *sorted(scores, key=lambda group: -scores[group])):
        if group not in smells and scores[group] < (_LEAST_SCORE_OF_A_FURTHER_GROUP if proposed else _LEAST_SCORE):
            return
        methods = set(group.methods)
        if all(len(methods & other) <= _MOST_OVERLAP * len(methods | other) for other in proposed):
            proposed.append(methods)
            yield group


def candidates(parts: list[Part]) -> dict[Group, dict[str, float]]:
    """Each with its cues."""
    methods = sorted((part for part in parts if not part.is_field), key=lambda part: part.spans)
    position = {method: index for index, method in enumerate(methods)}
    most_lines = MOST_SHARE * sum(part.lines for part in parts)
    times_found = Counter(group for way in _ways(parts) for group in dict.fromkeys(way))
    cues = {}
    for group, times in times_found.items():
        if _LEAST_LINES <= group.lines <= most_lines and _hangs_together(group):
            positions = sorted(position[method] for method in group.methods)
            cues[group] = {
                "constant": 1,
                "share_of_methods": len(positions) / len(methods),
                "log_lines": log(group.lines),
                "log_methods_of_the_class": log(len(methods)),
                "cohesion": _cohesion(group),
                "private": sum(method.is_private for method in group.methods) / len(positions),
                "adjacent": sum(b - a == 1 for a, b in pairwise(positions)) / (len(positions) - 1),
                "theme": group.theme,
                "times_found": times,
            }
    return cues


def _ways(parts: list[Part]) -> Iterator[Iterable[Group]]:
    methods = list(filter(_may_leave, parts))
    by_word = defaultdict(list)
    for method in methods:
        for word in filter(None, dict.fromkeys(telling_words(method.name))):
            by_word[word].append(method)
    yield grown_groups(parts)
    yield (_with_helpers(namesakes) for namesakes in by_word.values() if len(namesakes) > 1)
    yield (_with_helpers(filter(_may_leave, part.users)) for part in parts if part.is_field)
    yield (Group(_with_helpers([part]).parts - {part}) for part in parts if not part.is_field)
    yield [_with_helpers(method for method in methods if method.is_private)]


def _may_leave(part: Part) -> bool:
    return not (part.is_field or part.is_fixed or part.name in OF_EVERY_OBJECT)


def _with_helpers(core: Iterable[Part]) -> Group:
    """With the private members that nothing else uses."""
    parts = set(core)
    while len(parts) <= MOST_MEMBERS:
        used = {other for part in parts for other in part.uses - parts if other.is_private and not other.is_fixed}
        helpers = {other for other in used if all(other.is_field and u.is_fixed for u in other.users - parts)}
        if not helpers:
            break
        parts |= helpers
    return Group(frozenset(parts))


def _hangs_together(group: Group) -> bool:
    return (
        LEAST_METHODS <= len(group.methods) <= MOST_MEMBERS
        and all(map(_may_leave, group.methods))
        and sum(method.statements > 1 for method in group.methods) > 1
        and sum(not (part.is_field or part.is_static) for part in group.needs) <= _MOST_CALLS_BACK
        and (group.theme >= _LEAST_THEME or _cohesion(group) >= _LEAST_COHESION)
    )


def _cohesion(group: Group) -> float:
    return group.ties / (group.ties + group.crossings + 1)
