"""Reads a comment for what it says the code does."""

import re

from rehint.planning.naming.english import PREPOSITIONS, Words, as_object, as_verb, singular, verb_and_rest, words_in

_NO_DESCRIPTION = re.compile(
    r"(?i)^\W*(?:todo|fixme|xxx|note|hack|nosonar|noinspection|checkstyle)|[;{}]\s*(?:\*/)?$|\w-\d|#\d"
)
_LEAD_IN = re.compile(
    r"(?i)(?:[\W\d_]|(?:step|phase|first|second|third|next|then|now|finally|also|and|so|just|ok|always|we|let's|lets"
    r"|(?:need|have|try|want) to|try and|must|should|can|will)\b)*"
)
_END_OF_CLAUSE = re.compile(
    r"(?i)[,.;:(\[!?=]|\s[-/*]|\n\s*\n|\b(?:if|so|when|because|that|which|and|or|before|after|as|until|unless|since"
    r"|while|where|whether|using|based|according|first|now|here|again|only|too|but|behind|between|through|against"
    r"|within|without|inside|above|below|around|per|via|upon)\b"
)
_ARTICLES = frozenset("a an the all any our its their this these those each every some up out".split())
_MOST_WORDS = 3
# What a comment pasted from a document has for spaces, quotes and dashes.
_PLAIN_MARKS = str.maketrans("\u00a0\u202f\u2018\u2019\u201c\u201d\u2013\u2014\u2026", "  ''\"\"--.")


def described_by(comment: str) -> tuple[str, Words]:
    """A verb and its object. Either may be empty: "// Validate", "// The headers"."""
    comment = comment.translate(_PLAIN_MARKS)
    if _NO_DESCRIPTION.search(comment.partition("\n")[0]):
        return "", ()
    sentence = re.sub(r"(?i)^make sure", "ensure", _LEAD_IN.sub("", re.sub(r"\n\s*(?://+|\*)", " ", comment), count=1))
    clause = _END_OF_CLAUSE.split(sentence, maxsplit=1)[0]
    words = words_in(clause)
    verb, rest = verb_and_rest((as_verb(words[0]) or words[0], *words[1:])) if words else ("", ())
    rest = tuple(word for word in rest if word not in _ARTICLES)
    if not verb:  # only a heading will do; a sentence cut short may say anything
        is_heading = not sentence[len(clause) :].strip(" \t\r\n.:*/-=") and len(rest) <= _MOST_WORDS
        is_heading &= PREPOSITIONS.isdisjoint(rest) and "not" not in rest
        return "", as_object(rest) if is_heading else ()
    if "not" in rest:
        return verb, ()
    if rest[:2] == ("number", "of"):
        return verb, as_object((*rest[2:-1], singular(rest[-1]), "count")) if len(rest) <= 4 else ()
    end = next((index for index, word in enumerate(rest) if index and word in PREPOSITIONS), len(rest))
    if rest[end : end + 1] == ("of",) and len(rest) - 1 <= _MOST_WORDS:  # "the size of the file" is the file size
        return verb, as_object(rest[end + 1 :] + rest[:end])
    return verb, as_object(rest[:end]) if end <= _MOST_WORDS else ()
