"""Proposes names for a new class from the names of the members that it takes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rehint.metrics.themes import telling_words
from rehint.syntax.words import words_of

_AGENTS = {
    verb: agent
    for agent, verbs in {
        "Builder": "build",
        "Calculator": "calculate calc compute",
        "Checker": "check",
        "Cleaner": "clean cleanup",
        "Collector": "collect",
        "Comparison": "compare",
        "Configurer": "configure",
        "Converter": "convert to",
        "Copier": "copy",
        "Decoder": "decode",
        "Encoder": "encode",
        "Escaper": "escape",
        "Extractor": "extract",
        "Factory": "create make new",
        "Finder": "find search",
        "Formatter": "format",
        "Generator": "generate",
        "Handler": "handle",
        "Loader": "load",
        "Matcher": "match matches",
        "Merger": "merge",
        "Normalizer": "normalize",
        "Notifier": "notify fire",
        "Parser": "parse",
        "Printer": "print dump",
        "Processor": "process",
        "Reader": "read",
        "Registry": "register unregister",
        "Renderer": "render draw paint",
        "Resolver": "resolve",
        "Scanner": "scan",
        "Scheduler": "schedule",
        "Selector": "select",
        "Sender": "send",
        "Sorter": "sort",
        "Splitter": "split",
        "Validator": "validate",
        "Verifier": "verify",
        "Writer": "write",
    }.items()
    for verb in verbs.split()
}
_ROLES = frozenset("abstract base default impl util utils helper manager service".split())
_MOST_WORDS = 3


def class_names(
    host: str, methods: Sequence[str], fields: Sequence[str], neighbours: Iterable[str], *, is_static: bool
) -> list[str]:
    """The best first: what most members are about, and what is done with it.

    The largest method comes first. `neighbours` are the classes beside the host, whose habits count.
    """
    endings = ("support", "helper", *(("utils", "util") if is_static else ()))
    habits = Counter(word for name in neighbours for word in words_of(name)[-1:] if word in endings)
    ending = max(endings, key=habits.__getitem__)
    ideas = _ideas(words_of(host.rpartition(".")[2]), methods, fields, ending)
    whole = (words for words in ideas if all(len(word) > 1 for word in words))  # not what digits leave of W3C
    names = ["".join(map(str.capitalize, words)) for words in whole]
    return list(dict.fromkeys([*names, host.rpartition(".")[2] + ending.capitalize()]))


def _ideas(host: list[str], methods: Sequence[str], fields: Sequence[str], ending: str) -> Iterator[list[str]]:
    verbs = [next(iter(words_of(name)), "") for name in methods]
    agents = Counter(_AGENTS[verb] for verb in verbs if verb in _AGENTS)
    agent = next((word for word, times in agents.most_common(1) if 3 * times >= max(6, len(methods))), None)
    objects = [telling_words(name)[verb in _AGENTS :] for name, verb in zip(methods, verbs, strict=True)]
    theme = _theme(objects, list(map(telling_words, fields)))
    subject = [word for word in host if word.capitalize() not in _AGENTS.values() and word not in _ROLES]
    largest = [word for word in objects[0] if word][-2:]
    state = next((words_of(name) for name in fields if not name.isupper()), [])
    if theme and agent:
        yield [*theme, agent]
    if theme:
        yield [*theme, ending]
        if len(subject) + len(theme) <= _MOST_WORDS and not set(theme) & set(telling_words("_".join(subject))):
            yield [*subject, *theme, agent or ending]
    if 0 < len(state) < _MOST_WORDS:
        yield [*state, agent or ending]
    if largest:
        yield [*largest, agent or _AGENTS.get(verbs[0], ending)]
    if subject:
        yield [*subject, agent or ending]


def _theme(methods: Sequence[Sequence[str]], fields: Sequence[Sequence[str]]) -> list[str]:
    """The word, or the two words, that at least half of the methods have in their names."""

    def phrases(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
        return filter(all, dict.fromkeys([*pairwise(words), *((word,) for word in words)]))

    in_methods = Counter(phrase for name in methods for phrase in phrases(name))
    in_fields = {phrase for name in fields for phrase in phrases(name)}
    scores = {
        phrase: times + (phrase in in_fields) + len(phrase) / 2
        for phrase, times in in_methods.items()
        if 2 * (times + (phrase in in_fields)) >= max(4, len(methods))
    }
    return list(max(scores, key=scores.__getitem__, default=()))
