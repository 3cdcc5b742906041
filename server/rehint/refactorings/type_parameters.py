"""Which of its host's type parameters a new method needs, and whether a call of it can leave them to inference."""

import re
from collections.abc import Iterable, Sequence

from rehint.syntax.declarations import Function
from rehint.syntax.node import Node

_WORD = re.compile(r"(?<![\w$.])[\w$]+")
_LOWER_BOUND = re.compile(r"\? super [\w$]+")


def type_parameters_needed(host: Node, types: Iterable[str], code: Sequence[Node]) -> list[Node]:
    """Those that the written types or the code name, and that their bounds name."""
    available = host.type_parameters if isinstance(host, Function) else []
    if not available:
        return []
    named = _words_in(types) | {node.text for top in code for node in top.walk() if node.kind.endswith("identifier")}
    for _ in available:
        named |= _words_in(node.text for node in available if name_of(node) in named)
    return [node for node in available if name_of(node) in named]


def can_be_inferred(
    names: Iterable[str], parameters: Iterable[str], loose: Iterable[str], throws: Iterable[str]
) -> bool:
    """`loose` is the result type, unless the call stands where that very type is wanted."""
    settled = _words_in(_LOWER_BOUND.sub("", written) for written in parameters)
    return (_words_in(loose) - settled | _words_in(throws)).isdisjoint(names)


def name_of(type_parameter: Node) -> str:
    return (type_parameter.child("type_identifier") or type_parameter).text


def _words_in(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in _WORD.findall(text)}
