"""The words that names are made of."""

import re
from collections.abc import Sequence

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def words_of(name: str) -> list[str]:
    """In lower case: `parseXMLHeader` and `PARSE_XML_HEADER` have the same three."""
    return [word.lower() for word in _WORD.findall(name)]


def camel_case(words: Sequence[str]) -> str:
    return words[0] + "".join(map(str.capitalize, words[1:]))
