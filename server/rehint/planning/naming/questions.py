"""Names for what is true or false."""

import re
from collections.abc import Iterator

from rehint.planning.naming.english import PREPOSITIONS, QUESTIONS, VERBS, Words, as_object, is_noun, words_in
from rehint.planning.naming.proposing import Idea
from rehint.syntax.text import split_lines

_ASKS_WHETHER_TO = VERBS | set("allow ignore include exclude keep reuse round suppress use".split())
_QUESTION = re.compile(
    r"(?i)\W*(?:(?:check|see|test) )?(?:if|whether) (?:the |this |it |we )?((?:\w+ ){0,2}?)(is|are|has|have)"
    r" (?:an? |the )?(\w+(?: \w+){0,2}) *(?:[,.:?]|then\b|$)"
)


def as_a_question(flag: Words) -> Iterator[Idea]:
    """`shouldRetry` for `retry`, `isBodyComplete` for `bodyComplete`."""
    if not flag:
        return
    first, *rest = flag
    if first in QUESTIONS:
        yield Idea(flag, 0.95)
    elif first in ("need", "require", "contain") and rest:
        yield Idea((first + "s", *rest), 0.9)
    elif first in _ASKS_WHETHER_TO and not (rest and rest[-1].endswith("ed")):
        yield Idea(("should", *flag), 0.9 if rest else 0.7)
    elif rest and (not is_noun(flag[-1]) or not PREPOSITIONS.isdisjoint(rest)):
        yield Idea(("is", *flag), 0.85)


def asked_by(comment: str) -> Words:
    """`isSessionExpired` for "// Check if the session is expired"."""
    match = _QUESTION.match(split_lines(comment.strip())[0].rstrip())
    if match is None:
        return ()
    subject, state = words_in(match[1]), words_in(match[3])
    if as_object(state) != state or as_object(subject) != subject:
        return ()
    return ("is", *subject, *state) if match[2].lower() in ("is", "are") else ("has", *state)
