"""What was learnt about words from the names that developers gave."""

from collections.abc import Iterator
from functools import cached_property

import msgspec
import numpy as np

from rehint.planning.naming.english import singular, verb_and_rest
from rehint.planning.naming.excerpt import Excerpt

WEIGHT_UNIT = 0.04
# Which of these a name takes is a habit of its file.
SYNONYMS = {"calculate": "compute", "initialize": "init"}


class Word(msgspec.Struct, frozen=True, array_like=True):
    picked: float  # the share of the code with this word whose name has it too
    ends: float  # the share of the names with it that it ends


class Lexicon(msgspec.Struct, frozen=True, dict=True):
    words: dict[str, Word]  # singulars
    unknown_word: Word
    plurals: frozenset[str]
    collocations: frozenset[str]  # a verb and the last word of its object: "parse header"
    verbs: list[str]  # the last stands for any other
    clues: list[str]
    weights: bytes  # a signed byte for each clue and verb

    def word(self, word: str) -> Word:
        return self.words.get(singular(word), self.unknown_word)

    def verb_odds(self, excerpt: Excerpt) -> dict[str, float]:
        """The logarithm of each verb's probability, by a softmax regression on the clues."""
        rows = [self._row_of[clue] for clue in set(clues_of(excerpt)) if clue in self._row_of]
        scores = np.frombuffer(self.weights, np.int8).reshape(-1, len(self.verbs))[rows].sum(axis=0) * WEIGHT_UNIT
        return dict(zip(self.verbs, (scores - np.logaddexp.reduce(scores)).tolist(), strict=True))

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {clue: row for row, clue in enumerate(self.clues)}


def clues_of(excerpt: Excerpt) -> Iterator[str]:
    """To the verb."""
    actions, place, result = excerpt.actions, excerpt.place, excerpt.result
    gives = "nothing" if result is None else "update" if excerpt.updates_result else "value"
    host_verb = verb_and_rest(excerpt.host)[0] or "constructor" * excerpt.is_in_constructor
    yield from ("", f"gives {gives}", f"host {host_verb}", f"host {host_verb} gives {gives}", excerpt.ending.name)
    yield f"effects {actions.has_effects} throws {'throw_statement' in actions.kinds} gives {gives}"
    yield f"in {place.kind} whole {place.share > 0.8} gives {gives}"
    yield f"main {excerpt.main_kind} gives {gives}"
    yield f"lines {excerpt.lines.bit_length()} gives {gives}"
    yield f"comment {excerpt.comment.verb}"
    if result:
        yield f"type {result.type.partition('<')[0]}"
        yield from (f"result {word}" for word in result.words)
    yield from (f"has {kind}" for kind, count in actions.kinds.items() if count)
    yield from (f"has {kind} gives {gives}" for kind in ("*", "/", "+", "break_statement") if kind in actions.kinds)
    yield from (f"{'does' if call.is_effect else 'calls'} {call.verb}" for call in actions.calls)
    yield from (f"ends by {call.verb}" for call in [call for call in actions.calls if call.is_statement][-1:])
    yield from (f"takes {variable.type.partition('<')[0]}" for variable in excerpt.inputs)
    yield from (f"throws {word}" for words in actions.thrown for word in words)
    yield from (f"says {word}" for word in actions.messages)
    yield from (f"word {word}" for word in excerpt.mentions)
    yield from (f"class {word}" for word in excerpt.class_name[-1:])
    if actions.assigned:
        yield f"assigns {min(3, len(actions.assigned))}"
