"""The noun phrases that could follow a name's verb, each with where it comes from."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from rehint.planning.naming.english import PREPOSITIONS, VERBS, Words, as_object, plural, singular, verb_and_rest
from rehint.planning.naming.excerpt import Excerpt
from rehint.planning.naming.lexicon import Lexicon
from rehint.planning.naming.nouns import as_many, as_one, noun_of_type

# With what each counts when there are too many objects to weigh them all.
SOURCES = {
    "result": 3.0,
    "result type": 1.5,
    "returned": 1.5,
    "comment": 3.0,
    "case": 3.0,
    "case and subject": 2.5,
    "case and host": 2.0,
    "own case": 1.5,
    "element": 2.5,
    "elements": 2.0,
    "collection": 2.0,
    "acted on": 1.5,
    "asked for": 0.7,
    "changed": 1.5,
    "handed over": 1.0,
    "assigned": 1.5,
    "declared": 1.0,
    "created": 1.0,
    "input": 1.0,
    "input type": 0.7,
    "host": 2.0,
    "host and result": 1.0,
    "class": 0.3,
}
MOST_WORDS = 4
_NEGATIONS = frozenset({"not", "missing"})
_MOST_OBJECTS = 16
_MOST_OF_A_SOURCE = 24


@dataclass(slots=True)
class Object:
    words: Words
    sources: dict[str, float] = field(default_factory=dict)  # how far each speaks for all of the code
    verbs: set[str] = field(default_factory=set)  # that the code or its comment uses with it
    is_whole: bool = False  # else it is only part of what a source says
    promise: float = 0.0


# A source, its words, how far it speaks for all of the code, and its verb.
_Offer = tuple[str, Words, float, str]


def objects_for(excerpt: Excerpt, lexicon: Lexicon, avoided: Collection[str]) -> list[Object]:
    objects: dict[Words, Object] = {}
    for source, offered, reach, verb in dict.fromkeys(_offers(excerpt, lexicon)):
        for words in _forms(tuple(word for word in offered if word not in avoided)):
            candidate = objects.get(words) or objects.setdefault(words, Object(words))
            candidate.sources[source] = max(reach, candidate.sources.get(source, 0.0))
            candidate.is_whole |= words == offered
            if verb:
                candidate.verbs.add(verb)
    for candidate in objects.values():
        picked = sum(lexicon.word(word).picked for word in candidate.words) / len(candidate.words)
        support = sum(SOURCES[source] * reach for source, reach in candidate.sources.items())
        candidate.promise = (0.1 + picked) * support * (1 + candidate.is_whole)
    return sorted(objects.values(), key=lambda candidate: -candidate.promise)[:_MOST_OBJECTS]


@lru_cache(maxsize=1 << 12)
def _forms(words: Words) -> tuple[Words, ...]:
    """Itself, what stands on each side of a preposition, and its last words."""
    forms = {words} if len(words) <= MOST_WORDS else set()
    split = next((index for index, word in enumerate(words) if word in PREPOSITIONS), None)
    for part in [words] if split is None else [words[:split], words[split + 1 :] * (words[-1] not in VERBS)]:
        endings = (part[-count:] for count in (1, 2, 3) if part and _NEGATIONS.isdisjoint(part[:-count]))
        forms.update(ending for ending in endings if ending[0] not in PREPOSITIONS)
    return tuple(sorted(set(map(as_object, forms)) - {()}))


def _offers(excerpt: Excerpt, lexicon: Lexicon) -> Iterator[_Offer]:
    host_verb, host = verb_and_rest(excerpt.host)
    host = () if excerpt.is_in_constructor else host
    yield "host", host, 1.0, ""
    yield "class", excerpt.class_name[-2:], 1.0, ""
    yield "comment", excerpt.comment.object, excerpt.comment.share, excerpt.comment.verb
    if result := excerpt.result:
        verb, words = verb_and_rest(result.words)
        verb, words = (verb, words) if verb in ("is", "has", "should", "can", "needs") else ("", result.words)
        words = words[len(words) > 1 and words[0] == "new" :]
        yield "result", words, 1.0, verb
        yield "result type", noun_of_type(result.type), 1.0, ""
        if len(words) == 1 and 0 < len(host) < 3:
            yield "host and result", (*as_one(host), *words), 1.0, ""
    for variable in excerpt.inputs:
        yield "input", variable.words, 1.0, ""
        yield "input type", noun_of_type(variable.type), 1.0, ""
    yield from _from_the_place(excerpt, host if host_verb else ())
    for case, _ in excerpt.main_cases[:3]:
        subject, reach = case[case[:1] == ("missing",) :], excerpt.main_share / len(excerpt.main_cases) ** 0.5
        yield "own case", subject, reach, ""
        if subject and excerpt.result and excerpt.result.words:
            yield "own case", (*subject[-2:], excerpt.result.words[-1]), reach, ""
    if excerpt.loop:
        yield "collection", excerpt.loop.collection, excerpt.loop_share, ""
        for element in excerpt.loop[:2]:
            yield "elements", _many(element, lexicon), excerpt.loop_share, ""
    yield from _from_the_actions(excerpt, lexicon)


def _from_the_place(excerpt: Excerpt, host: Words) -> Iterator[_Offer]:
    place, result = excerpt.place, excerpt.result.words if excerpt.result else ()
    reach = place.share / max(1, len(place.cases)) ** 0.5
    if place.kind == "catch":
        yield "case", (*host[-1:], "failure"), 0.75 * reach, ""
    if place.kind == "finally":
        yield "case", ("resources",), 0.8 * reach, ""
    for case, subject in place.cases[:3]:
        if case:
            yield "case", case, reach, ""
            if subject:
                yield "case and subject", (*case[-2:], subject[-1]), reach, ""
            for whole in (host[-1:], host[-2:], result[-1:]) if case[0] != "missing" else ():
                if whole and PREPOSITIONS.isdisjoint(host):
                    yield "case and host", (*case[len(whole) - MOST_WORDS :], *whole), reach, ""
    if place.loop:
        for element in (place.loop.element, place.loop.element_type, as_one(place.loop.collection)):
            yield "element", element, place.share, ""


def _from_the_actions(excerpt: Excerpt, lexicon: Lexicon) -> Iterator[_Offer]:
    actions = excerpt.actions
    for call in actions.calls[-2 * _MOST_OF_A_SOURCE :]:
        is_action = call.is_statement or call.verb not in ("", "get", "is", "has")
        rest = _many(call.rest, lexicon) or call.rest if call.is_in_loop and is_action else call.rest
        if call.verb:
            yield "acted on" if is_action else "asked for", rest, 1.0, call.verb
        if call.is_statement:
            yield "changed", call.receiver, 1.0, "" if call.rest else call.verb
            argument = _many(call.argument, lexicon) if call.is_in_loop else call.argument
            yield "handed over", argument, 1.0, "" if call.rest else call.verb
    nouns = {
        "assigned": actions.assigned,
        "declared": actions.declared,
        "created": actions.created,
        "returned": actions.returned,
    }
    for source, phrases in nouns.items():
        for words in phrases[:_MOST_OF_A_SOURCE]:
            yield source, words, 1.0, ""


def _many(words: Words, lexicon: Lexicon) -> Words:
    """Nothing unless the plural is one that programmers write."""
    is_countable = words and (plural(words[-1]) in lexicon.plurals or singular(words[-1]) not in lexicon.words)
    return as_many(words) if is_countable and not words[-1].endswith(("ed", "ing")) else ()
