"""Proposes names for a new class from the names of the members that it takes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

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
_NO_THEME = frozenset(
    """add all and any append apply are can clear contains count current default delete does ensure exists for from get
    has impl init inner internal into last max min need needed needs next not null one only put remove safe set should
    the try update use using valid when with without""".split()
)
_SHARE_OF_A_THEME = 0.5


def class_names(host: str, methods: Sequence[str], fields: Sequence[str]) -> list[str]:
    """The best first: what most members are about, and what is done with it. Empty if they have nothing in common."""
    host_words = words_of(host.rpartition(".")[2])
    ideas = ("".join(map(str.capitalize, words)) for words in _ideas(host_words, methods, fields))
    return [name for name in dict.fromkeys(ideas) if name != host]


def _ideas(host: list[str], methods: Sequence[str], fields: Sequence[str]) -> Iterator[list[str]]:
    method_words = [words for name in methods if (words := words_of(name))]
    agents = Counter(_AGENTS[words[0]] for words in method_words if words[0] in _AGENTS)
    agent = next((word.lower() for word, times in agents.most_common(1) if 2 * times >= len(methods)), None)
    theme = _theme([words[1:] if words[0] in _AGENTS else words for words in method_words], list(map(words_of, fields)))
    subject = [word for word in host if word.capitalize() not in _AGENTS.values() and word not in _ROLES]
    if theme and agent:
        yield [*theme, agent]
    if theme:
        yield [*theme, "support"]
        yield [*(word for word in subject if word not in theme), *theme[:-1], _plural(theme[-1])]
        yield [*theme, "helper"]
    if agent and subject:
        yield [*subject, agent]


_ROLES = ("abstract", "base", "default", "impl", "util", "utils", "helper", "manager", "service")


def _theme(methods: list[list[str]], fields: list[list[str]]) -> list[str]:
    """The word, or the two words, that at least half of the methods have in their names."""

    def phrases(name: list[str]) -> Iterator[tuple[str, ...]]:
        words = list(map(_singular, name))
        candidates = [*pairwise(words), *((word,) for word in words)]
        return (p for p in dict.fromkeys(candidates) if all(len(w) > 2 and w not in _NO_THEME for w in p))

    in_methods = Counter(phrase for name in methods for phrase in phrases(name))
    in_fields = {phrase for name in fields for phrase in phrases(name)}
    scores = {
        phrase: times + (phrase in in_fields) + 0.5 * len(phrase)
        for phrase, times in in_methods.items()
        if times + (phrase in in_fields) >= max(2, _SHARE_OF_A_THEME * len(methods))
    }
    return list(max(scores, key=scores.__getitem__, default=()))


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches")) and word != "caches":
        return word[:-2]
    return word if word.endswith(("ss", "us", "is", "as")) or len(word) < 4 else word.removesuffix("s")


def _plural(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
