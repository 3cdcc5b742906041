"""Every verb and object that could truly name an excerpt, with the cues by which the network ranks them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from math import log, log1p

import numpy as np

from rehint.model.validation import Floats
from rehint.planning.naming.english import (
    PREPOSITIONS,
    QUERIES,
    QUESTIONS,
    VAGUE_NOUNS,
    VAGUE_VERBS,
    Words,
    as_verb,
    singular,
    verb_and_rest,
)
from rehint.planning.naming.excerpt import Excerpt
from rehint.planning.naming.judgement import Judge
from rehint.planning.naming.lexicon import SYNONYMS, Lexicon
from rehint.planning.naming.objects import SOURCES, Object, objects_for

_LIKELY_VERBS = 5
_PLACES = ("arm", "branch", "else", "catch", "finally", "loop", "lambda")
_SETTING = (
    *("has result", "returns it", "updates it", "has effects", "lines", "main share", "loop share", "place share"),
    *(f"in {kind}" for kind in _PLACES),
)
_VERB = (
    *("verb odds", "verb probability", "verb is rare", "verb is vague", "verb of host", "verb of comment"),
    *("verb called", "verb share of effects", "verb of last effect", "verb in class", "verb share in class"),
    *("verb of neighbours", "verb in messages", "verb in comments", "verb in code"),
)
_OBJECT = (
    *(f"from {source}" for source in SOURCES),
    *("sources", "promise", "is whole", "one word", "two words", "four words", "has preposition", "is vague"),
    *("is plural", "mean picked", "least picked", "head ends", "unknown words", "mean mentions", "least mentions"),
    *("head mentions", "only here", "in host", "of host", "in class name", "in comment", "in inner comments"),
    *("in messages", "in class's methods", "in result", "in cases", "in effects"),
)
_PAIR = ("used together", "verb used with a word", "collocation", "is host's name", "is comment", "like neighbours")
CUES = (*_SETTING, *_VERB, *_OBJECT, *_PAIR, "truth of object", "truth of verb")


@dataclass(frozen=True, slots=True)
class Candidates:
    pairs: list[tuple[str, Object]]
    cues: Floats  # a row for each pair, a column for each of CUES

    @property
    def truth(self) -> Floats:
        return self.cues[:, -2] * self.cues[:, -1]


def candidates_for(excerpt: Excerpt, lexicon: Lexicon, avoided: Collection[str] = ()) -> Candidates:
    cues, judge = _Cues(excerpt, lexicon), Judge(excerpt, lexicon)
    verbs = [verb for verb in cues.verbs(judge.plain_verbs()) if verb not in avoided]
    objects, truths = objects_for(excerpt, lexicon, avoided), list(map(judge.of_verb, verbs))
    pairs = [(v, o) for v, verb in enumerate(verbs) for o, noun in enumerate(objects) if _agree(verb, noun)]
    if not pairs:
        return Candidates([], np.empty((0, len(CUES))))
    of_verbs, of_objects = np.array(pairs).T
    columns = (
        np.tile(cues.of_setting(), (len(pairs), 1)),
        np.array(list(map(cues.of_verb, verbs)))[of_verbs],
        np.array(list(map(cues.of_object, objects)))[of_objects],
        np.array([cues.of_pair(verbs[v], objects[o]) for v, o in pairs], dtype=float),
        np.array([[judge.of_object(noun)] for noun in objects])[of_objects],
        np.array([[judge.of_pair(verbs[v], objects[o], truths[v])] for v, o in pairs]),
    )
    return Candidates([(verbs[v], objects[o]) for v, o in pairs], np.hstack(columns))


def _agree(verb: str, noun: Object) -> bool:
    is_bound = noun.words[0] in PREPOSITIONS  # `waitForLeader`, but no `closeForLeader`
    return verb in noun.verbs if is_bound and noun.verbs else not is_bound and verb not in map(singular, noun.words)


def _is_true_of(verb: str, excerpt: Excerpt) -> bool:
    """Whether a name with this verb promises only what the code keeps."""
    result, has_effects = excerpt.result, excerpt.actions.has_effects
    if verb in QUESTIONS:
        return result is not None and result.type.lower() == "boolean" and not has_effects
    if verb == "get":
        return result is not None and not has_effects and not excerpt.updates_result
    return result is not None or verb not in QUERIES or (verb == "compute" and bool(excerpt.actions.assigned))


def _stems(words: Words | list[str]) -> set[str]:
    return set(map(singular, words))


class _Cues:
    def __init__(self, excerpt: Excerpt, lexicon: Lexicon) -> None:
        self._excerpt, self._lexicon = excerpt, lexicon
        self._odds = lexicon.verb_odds(excerpt)
        actions = excerpt.actions
        self._host_verb, self._host = verb_and_rest(excerpt.host)
        self._called = Counter(call.verb for call in actions.calls)
        effects = [call for call in actions.calls if call.is_statement]
        self._effects = [call.verb for call in effects]
        neighbours = list(map(verb_and_rest, excerpt.place.neighbours))
        self._neighbours = [verb for verb, _ in neighbours]
        self._neighbour_heads = {(verb, rest[-1]) for verb, rest in neighbours if rest}
        self._used = {(call.verb, singular(word)) for call in actions.calls for word in call.rest or call.receiver}
        self._said = set(map(as_verb, set(actions.messages)))
        self._remarked = set(map(as_verb, {*excerpt.comment.words, *excerpt.inner_comments}))
        changed = [word for call in effects for word in (*call.rest, *call.receiver)]
        self._host_stems = _stems(self._host)
        self._word_sets: list[set[str] | frozenset[str]] = [
            _stems(excerpt.class_name),
            _stems(excerpt.comment.words),
            _stems(excerpt.inner_comments),
            _stems(actions.messages),
            excerpt.vocabulary.nouns,
            _stems(excerpt.result.words if excerpt.result else ()),
            _stems([word for case, _ in excerpt.place.cases for word in case]),
            _stems(changed + [word for words in actions.assigned for word in words]),
        ]

    def verbs(self, plain: list[str]) -> list[str]:
        """The likeliest, and those that the code and its surroundings use."""
        excerpt = self._excerpt
        known = sorted(self._lexicon.verbs[:-1], key=self._odds.__getitem__, reverse=True)
        likely = [verb for verb in known[: 3 * _LIKELY_VERBS] if _is_true_of(verb, excerpt)][:_LIKELY_VERBS]
        asked = verb_and_rest(excerpt.result.words)[0] if excerpt.result else ""
        commonest = [verb for verbs in (self._effects, self._neighbours) for verb, _ in Counter(verbs).most_common(2)]
        seen = [excerpt.comment.verb, self._host_verb, asked * (asked in QUESTIONS), *self._effects[-1:], *commonest]
        verbs = dict.fromkeys(self._as_the_class_has_it(verb) for verb in (*likely, *seen, *plain) if verb)
        return [verb for verb in verbs if _is_true_of(SYNONYMS.get(verb, verb), excerpt)]

    def _as_the_class_has_it(self, verb: str) -> str:
        plain, habits = SYNONYMS.get(verb, verb), self._excerpt.vocabulary.verbs
        return max([plain, *(other for other in SYNONYMS if SYNONYMS[other] == plain)], key=habits.__getitem__)

    def of_setting(self) -> list[float]:
        excerpt = self._excerpt
        return [
            excerpt.result is not None,
            excerpt.result is not None and not excerpt.result.words,
            excerpt.updates_result,
            excerpt.actions.has_effects,
            log1p(excerpt.lines),
            excerpt.main_share,
            excerpt.loop_share,
            excerpt.place.share,
            *(excerpt.place.kind == kind for kind in _PLACES),
        ]

    def of_verb(self, verb: str) -> list[float]:
        excerpt, habits = self._excerpt, self._excerpt.vocabulary.verbs
        plain = SYNONYMS.get(verb, verb)
        odds = self._odds.get(plain, self._odds[self._lexicon.verbs[-1]] - 3)
        others_in_class = habits[verb] - (verb == self._host_verb)
        return [
            max(odds, -8.0),
            np.exp(odds),
            plain not in self._odds,
            verb in VAGUE_VERBS,
            verb == self._host_verb,
            excerpt.comment.share * (plain == SYNONYMS.get(excerpt.comment.verb, excerpt.comment.verb)),
            log1p(self._called[verb]),
            self._effects.count(verb) / max(1, len(self._effects)),
            self._effects[-1:] == [verb],
            others_in_class > 0,
            others_in_class / (2 + habits.total()),
            self._neighbours.count(verb) / (1 + len(self._neighbours)),
            verb in self._said,
            verb in self._remarked,
            verb in excerpt.mentions,
        ]

    def of_object(self, noun: Object) -> list[float]:
        excerpt, count = self._excerpt, len(noun.words)
        stems = list(map(singular, noun.words))
        learnt = list(map(self._lexicon.word, stems))
        picked = [log(word.picked + 0.01) for word in learnt]
        mentions = [excerpt.mentions[stem] for stem in stems]
        shared = len(self._host_stems.intersection(stems))
        return [
            *(noun.sources.get(source, 0.0) for source in SOURCES),
            log1p(len(noun.sources)),
            log1p(noun.promise),
            noun.is_whole,
            count == 1,
            count == 2,
            count > 3,
            not PREPOSITIONS.isdisjoint(stems),
            VAGUE_NOUNS.issuperset(stems),
            stems[-1] != noun.words[-1],
            sum(picked) / count,
            min(picked),
            learnt[-1].ends,
            learnt.count(self._lexicon.unknown_word) / count,
            sum(mentions) / count / max(1, excerpt.lines),
            log1p(min(mentions)),
            log1p(mentions[-1]),
            max(excerpt.mentions[stem] / (1 + excerpt.host_mentions[stem]) for stem in stems),
            shared / count,
            shared / max(1, len(self._host_stems)),
            *(len(words.intersection(stems)) / count for words in self._word_sets),
        ]

    def of_pair(self, verb: str, noun: Object) -> tuple[bool, ...]:
        head = singular(noun.words[-1])
        return (
            verb in noun.verbs,
            (verb, head) in self._used,
            f"{verb} {head}" in self._lexicon.collocations,
            verb == self._host_verb and noun.words == self._host,
            verb == self._excerpt.comment.verb and "comment" in noun.sources,
            (verb, noun.words[-1]) in self._neighbour_heads,
        )
