"""The names that developers give by habit. They come before the learnt ones, so that like code gets like names."""

from collections.abc import Iterator

from rehint.planning.naming.english import Words, as_object, is_noun, verb_and_rest
from rehint.planning.naming.excerpt import Excerpt
from rehint.planning.naming.judgement import does_as_its_host
from rehint.planning.naming.objects import MOST_WORDS
from rehint.planning.naming.proposing import Idea
from rehint.planning.naming.questions import as_a_question

_MOST_OF_IT = 0.75
_CALLS_OF_ONE_ACT = 2
_OF_A_STATE = ("read", "write", "skip")  # as in READ_HEADER
_LISTENERS = frozenset("listener handler callback observer".split())


def conventional_ideas(excerpt: Excerpt) -> Iterator[Idea]:
    yield from _for_a_question(excerpt)
    yield from _for_a_case(excerpt)
    yield from _for_a_listener(excerpt)
    yield from _for_a_finally_block(excerpt)


def _for_a_question(excerpt: Excerpt) -> Iterator[Idea]:
    result, loop = excerpt.result, excerpt.loop
    if result is None or result.type != "boolean" or excerpt.actions.has_effects:
        return
    yield from (questions := list(as_a_question(result.words)))
    if not questions and loop and loop.telling_element and "found" in result.words:
        yield Idea(("has", "matching", *loop.telling_element), 0.75)


def _for_a_case(excerpt: Excerpt) -> Iterator[Idea]:
    """`parseStartArray` in a method that parses, `handleTimeout` in one that runs."""
    place, result = excerpt.place, excerpt.result
    if not place.is_one_of_several or place.share < _MOST_OF_IT or not place.cases:
        return
    case, subject = place.cases[0]
    verb, host = verb_and_rest(excerpt.host)
    if not verb and excerpt.is_recursive and len(host) == 1:  # a verb of the project's own
        verb, host = host[0], ()
    if not (case := case[-MOST_WORDS:]):
        return
    if result and (result.words or not does_as_its_host(excerpt)) and not excerpt.actions.has_effects:
        return  # its value names it
    is_a_part = place.kind != "catch" and bool(as_object(case)) and case[0] not in (verb, *_OF_A_STATE)
    verb = verb if verb and is_a_part and does_as_its_host(excerpt) else "handle"
    wholes = [words[-1:] for words in (subject, host) if words and as_object(words[-1:])]
    objects: list[Words] = [case] * (is_noun(case[-1]) or verb == "handle") + [case + whole for whole in wholes]
    yield from (Idea((verb, *noun), 0.85) for noun in objects[:2])


def _for_a_listener(excerpt: Excerpt) -> Iterator[Idea]:
    """What a listener does later is not what the statements do."""
    call = excerpt.actions.calls[0] if excerpt.actions.calls and excerpt.is_one_statement else None
    if call and call.is_statement and call.rest and call.rest[-1] in _LISTENERS and call.verb in ("add", "set"):
        owner, event = as_object(call.receiver[-2:]), tuple(word for word in call.rest[-3:] if word != "on")
        yield from (Idea(("setup", *owner, *words), 0.85) for words in (event, event[-1:]))


def _for_a_finally_block(excerpt: Excerpt) -> Iterator[Idea]:
    verb = verb_and_rest(excerpt.host)[0]
    is_all_of_it = excerpt.place.kind == "finally" and excerpt.place.share >= _MOST_OF_IT
    if is_all_of_it and verb and not excerpt.result and len(excerpt.actions.calls) > _CALLS_OF_ONE_ACT:
        yield Idea(("clean", "up", "after", verb), 0.7)
