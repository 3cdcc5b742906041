"""Names statements that may leave early, so that `if (name()) return;` reads as what it means."""

import re
from collections.abc import Iterator
from itertools import islice

from rehint.planning.naming.english import QUERIES, VAGUE_VERBS, Words
from rehint.planning.naming.excerpt import Excerpt
from rehint.planning.naming.proposing import MOST_NAMES, Idea
from rehint.refactorings.boundary import Boundary
from rehint.refactorings.jump_values import shared_value
from rehint.semantics.file import JavaFile
from rehint.syntax.statements import Catch, Jump

_FAILURE = re.compile(r"(?i)err(?:or|\b)|warn|fail|invalid|illegal|unable|cannot|could not|reject|denied|missing|bad_")
_CHECKS = ("check", "validate", "verify", "ensure")
_NOTHING = ("null", "-1")
_MOST_CHARACTERS_OF_A_LAST_STEP = 400


def ideas_for_an_early_exit(
    file: JavaFile, boundary: Boundary, excerpt: Excerpt, plain: Iterator[Idea]
) -> Iterator[Idea]:
    """`plain` are the ideas for what the statements do."""
    jumps = boundary.jumps
    value = shared_value(file, jumps) if boundary.returns_values else ""
    gives_up = value in _NOTHING or all(map(_follows_a_failure, jumps))
    is_a_test = not excerpt.actions.has_effects or (gives_up and _only_reports(excerpt, jumps))
    for (verb, *rest), quality in islice(plain, 2 * MOST_NAMES):
        noun = tuple(rest)
        if value is None:  # the method gives a value, or null to go on
            yield Idea(("find", *noun) if is_a_test or verb in _CHECKS else ("try", verb, *noun), 0.7 * quality)
        elif is_a_test:
            yield from _questions(noun, quality, value, gives_up, jumps[0], excerpt)
        elif value == "false":  # the caller goes on if it succeeds
            yield Idea((verb, *noun), 0.9 * quality)
        elif gives_up:
            yield Idea(("fails", "to", verb, *noun), 0.4 * quality)
        else:
            is_handled = verb in VAGUE_VERBS or verb in _CHECKS or verb in QUERIES
            yield Idea(("try", "handle" if is_handled else verb, *noun), 0.7 * quality)


def _questions(noun: Words, quality: float, value: str, gives_up: bool, jump: Jump, excerpt: Excerpt) -> Iterator[Idea]:
    if value == "false":
        if excerpt.host in (("equals",), ("matches",)):
            yield Idea(("has", "same", *noun), 0.8 * quality)
        yield Idea(("check", *noun), 0.8 * quality)
    elif value == "true" and not gives_up:
        yield Idea(("has", "matching", *noun) if excerpt.loop else ("matches", *noun), 0.6 * quality)
    elif gives_up and excerpt.actions.has_effects:
        yield Idea(("reject", "invalid", *noun), 0.7 * quality)
    elif jump.keyword == "continue":
        element = excerpt.place.loop.telling_element if excerpt.place.loop else ()
        yield Idea(("should", "skip", *(element or noun)), 0.8 if element else 0.6 * quality)
    elif gives_up:
        yield Idea(("is", "invalid", *noun), 0.6 * quality)
    else:
        yield Idea(("should", "stop" if jump.keyword == "break" else "skip", *noun), 0.6 * quality)


def _last_step(jump: Jump) -> str:
    """The block that the jump ends."""
    return jump.tree.text[max(jump.parent.start, jump.end - _MOST_CHARACTERS_OF_A_LAST_STEP) : jump.end]


def _follows_a_failure(jump: Jump) -> bool:
    return isinstance(jump.parent.parent, Catch) or _FAILURE.search(_last_step(jump)) is not None


def _only_reports(excerpt: Excerpt, jumps: list[Jump]) -> bool:
    """Whether all its effects lie just before the jumps."""
    before_jumps = sum(node.kind == "expression_statement" for jump in jumps for node in jump.parent.children)
    return before_jumps >= excerpt.actions.kinds["expression_statement"]
