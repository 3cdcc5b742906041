"""Names statements that may leave early, so that `if (name()) return;` reads as what it means."""

from collections.abc import Iterator
from itertools import islice

from rehint.planning.naming.english import QUERIES, VAGUE_VERBS, Words
from rehint.planning.naming.excerpt import Excerpt
from rehint.planning.naming.proposing import MOST_NAMES, Idea
from rehint.refactorings.boundary import Boundary
from rehint.refactorings.jump_values import gives_up, shared_value
from rehint.semantics.file import JavaFile
from rehint.syntax.statements import Jump

_CHECKS = ("check", "validate", "verify", "ensure")


def ideas_for_an_early_exit(
    file: JavaFile, boundary: Boundary, excerpt: Excerpt, plain: Iterator[Idea]
) -> Iterator[Idea]:
    """`plain` are the ideas for what the statements do."""
    jumps = boundary.jumps
    value = shared_value(file, jumps) if boundary.returns_values else ""
    tells_success = gives_up(file, jumps)
    is_a_test = not excerpt.actions.has_effects or (tells_success and _only_reports(excerpt, jumps))
    for (verb, *rest), quality in islice(plain, 2 * MOST_NAMES):
        noun = tuple(rest)
        if value is None:  # the method gives a value, or null to go on
            yield Idea(("find", *noun) if is_a_test or verb in _CHECKS else ("try", verb, *noun), 0.7 * quality)
        elif is_a_test and tells_success:
            if excerpt.host in (("equals",), ("matches",)):
                yield Idea(("has", "same", *noun), 0.8 * quality)
            yield Idea((verb if verb in _CHECKS else "check", *noun), 0.8 * quality)
        elif is_a_test:
            yield _question(noun, quality, value, jumps[0], excerpt)
        elif tells_success:
            yield Idea((verb, *noun), 0.9 * quality)
        else:
            is_handled = verb in VAGUE_VERBS or verb in _CHECKS or verb in QUERIES
            yield Idea(("try", "handle" if is_handled else verb, *noun), 0.55 * quality)


def _question(noun: Words, quality: float, value: str, jump: Jump, excerpt: Excerpt) -> Idea:
    """To which the caller jumps if the answer is yes."""
    if value == "true":
        return Idea(("has", "matching", *noun) if excerpt.loop else ("matches", *noun), 0.6 * quality)
    if jump.keyword == "continue":
        element = excerpt.place.loop.telling_element if excerpt.place.loop else ()
        return Idea(("should", "skip", *(element or noun)), 0.8 if element else 0.6 * quality)
    return Idea(("should", "stop" if jump.keyword == "break" else "skip", *noun), 0.6 * quality)


def _only_reports(excerpt: Excerpt, jumps: list[Jump]) -> bool:
    """Whether all its effects lie just before the jumps."""
    before_jumps = sum(node.kind == "expression_statement" for jump in jumps for node in jump.parent.children)
    return before_jumps >= excerpt.actions.kinds["expression_statement"]
