"""How true a name is of an excerpt, from 0 to 1. A name that shares words with a developer's may still mislead."""

import re
from collections import Counter

from rehint.planning.naming.english import PREPOSITIONS, QUESTIONS, VAGUE_NOUNS, is_noun, singular, verb_and_rest
from rehint.planning.naming.excerpt import Excerpt
from rehint.planning.naming.lexicon import SYNONYMS, Lexicon
from rehint.planning.naming.nouns import noun_of_type
from rehint.planning.naming.objects import Object

# How well a source's phrase tells the code's subject, if it speaks for all of the code.
_TELLS = {
    "comment": 0.95,
    "case": 0.9,
    "case and subject": 0.8,
    "case and host": 0.7,
    "element": 0.85,
    "elements": 0.85,
    "collection": 0.8,
    "own case": 0.7,
}
_CASES = frozenset({"case", "case and subject", "case and host"})
_TOUCHED = frozenset({"acted on", "handed over", "changed", "input", "input type"})
_ITERATED = frozenset({"element", "elements", "collection"})
_OWN_SUBJECTS = _ITERATED | {"result", "comment"}
_NAMES_A_PART = _OWN_SUBJECTS | _CASES | {"result type", "host and result", "own case"}
# The verbs of calls that another verb sums up.
_SUMS_UP = {
    "add": {"put", "insert", "offer", "push", "register"},
    "append": {"write", "print"},
    "write": {"append", "print", "put", "flush", "encode", "serialize"},
    "send": {"write", "flush"},
    "configure": {"set", "add", "register", "enable", "disable"},
    "setup": {"set", "add", "register", "init"},
    "init": {"set", "add", "put", "register", "assign"},
    "update": {"set", "put", "assign", "remove", "increment"},
    "populate": {"set", "put", "add"},
    "collect": {"add", "put"},
    "register": {"put", "add"},
    "close": {"release", "shutdown", "stop", "flush", "cancel"},
    "release": {"close", "free", "dispose"},
    "cleanup": {"close", "release", "shutdown", "stop", "clear", "remove", "delete", "cancel"},
    "remove": {"delete"},
    "reset": {"clear"},
    "notify": {"fire", "send", "publish"},
}
_INSERTS = frozenset("add append put push insert print write".split())
_CHECKS = frozenset("check validate verify ensure assert".split())
# Their object is the value that they give, not what it is made from.
_GIVERS = frozenset("get compute find create build make construct generate determine collect select choose".split())
# These give a value too, if the code or its host speaks so.
_READERS = frozenset(
    """parse read load convert extract decode encode format fetch deserialize serialize evaluate filter merge copy
    normalize lookup open split translate wrap unwrap scan compile compare visit render expand count search""".split()
)
_SOURCES_OF_A_VALUE = frozenset("parse read load decode fetch format deserialize".split())
# Done to each part of a thing as to the whole.
_PIECEWISE = _READERS | _CHECKS | {"resolve"}
# Likewise, if the part does anything of the kind.
_OUTPUTS = frozenset("append bind draw print register save send set store write".split())
_SETS_UP = frozenset("add configure init setup update".split())
_NUMBER = re.compile(r"(?i)int(?:eger)?|long|short|double|float|Big\w+|\w*(?:Date|Time)|Duration|Instant")
_PLAIN_VALUE = re.compile(r"[a-z]+|String")
_MANY = re.compile(r"List|Set|Map|Collection|Queue|\[\]")
_LINES_OF_A_GETTER = 10
_EFFECTS_OF_A_COMMAND = 4
_UNFOUNDED = 0.3


def does_as_its_host(excerpt: Excerpt) -> bool:
    """Whether the host's verb is true of this part of it too."""
    verb = verb_and_rest(excerpt.host)[0]
    if excerpt.is_recursive or verb not in _OUTPUTS:
        return excerpt.is_recursive or verb in _PIECEWISE
    return any(call.verb == verb or call.verb in _SUMS_UP.get(verb, ()) for call in excerpt.actions.calls)


class Judge:
    def __init__(self, excerpt: Excerpt, lexicon: Lexicon) -> None:
        self._excerpt, self._lexicon = excerpt, lexicon
        actions, result = excerpt.actions, excerpt.result
        self._host_verb, host = verb_and_rest(excerpt.host)
        self._host = set(map(singular, excerpt.host))
        # Those on its own variables only count if it has no others.
        effects = [c for c in actions.calls if c.is_effect] or [c for c in actions.calls if c.is_statement]
        self._effects = [set(map(singular, (*call.rest, *call.receiver, *call.argument))) for call in effects]
        self._effects += (set(map(singular, words)) for words in actions.assigned)
        self._effect_verbs = Counter([call.verb for call in effects] + ["assign"] * len(actions.assigned))
        self._called = {call.verb for call in actions.calls}
        self._does_as_its_host = does_as_its_host(excerpt) or self._host_verb in _SETS_UP | self._called
        # A flag, a position or a count is often only a by-product.
        is_a_by_product = result is not None and (
            result.type == "boolean"
            or (excerpt.updates_result and not result.words)
            or len(self._effects) >= _EFFECTS_OF_A_COMMAND * (1 if _PLAIN_VALUE.fullmatch(result.type) else 2)
        )
        self._is_about_its_result = result is not None and not (actions.has_effects and is_a_by_product)
        # A few effects say little of long code.
        self._density = min(1.0, 0.6 + 2.5 * len(self._effects) / max(1, excerpt.lines))
        given = [result.words or host, noun_of_type(result.type)] if result else []
        self._given = {singular(words[-1]) for words in given if words}
        self._own_verbs = self._fitting_verbs()

    def plain_verbs(self) -> list[str]:
        """Those that are true of such code whatever it calls."""
        fitting = sorted(self._own_verbs, key=self._own_verbs.__getitem__, reverse=True)
        return [*fitting[:2], "handle", "process", *["apply"] * self._excerpt.updates_result]

    def of_object(self, noun: Object) -> float:
        excerpt, stems = self._excerpt, list(map(singular, noun.words))
        told = max(_TELLS.get(source, 0.0) * reach for source, reach in noun.sources.items())
        if self._is_about_its_result:
            is_one_of_many = _CASES & noun.sources.keys() or (excerpt.updates_result and "element" in noun.sources)
            is_one_of_many = is_one_of_many or ("comment" in noun.sources and excerpt.actions.has_effects)
            told = max(told * (0.95 if is_one_of_many else 0.75), self._of_result(noun))
        told *= 1 if noun.is_whole else 0.9 if len(stems) > 1 else 0.65
        affected = sum(words.issuperset(stems) for words in self._effects) / max(1, len(self._effects))
        mentioned = min(1.0, 2.5 * min(excerpt.mentions[stem] for stem in stems) / max(1, excerpt.lines))
        affected = affected**0.6 * self._density * (0.55 if self._is_about_its_result else 0.85)
        truth = max(told, affected, 0.5 * mentioned, 0.1)
        if self._host.issuperset(stems) and _OWN_SUBJECTS.isdisjoint(noun.sources):
            truth *= 0.55
        if _NAMES_A_PART.isdisjoint(noun.sources):
            truth *= self._distinctness(stems)
        if VAGUE_NOUNS.issuperset(stems):
            truth *= min(1.0, 0.25 + 0.25 * len(stems))
        is_cryptic = len(stems) == 1 and self._is_clipped(stems[0])
        return truth * (1 if is_noun(noun.words[-1]) else 0.55) * (0.6 if is_cryptic else 1)

    def _distinctness(self, stems: list[str]) -> float:
        """What the rest of the host is as much about does not tell this part from it."""
        excerpt = self._excerpt
        share = max(excerpt.mentions[stem] / max(1, excerpt.host_mentions[stem]) for stem in stems)
        return min(1.0, 0.45 + share)

    def _is_clipped(self, word: str) -> bool:
        """Like `sql` it may be a term, but `pfx` and `mant` are not."""
        learnt = self._lexicon.word(word)
        if len(word) > 4 or learnt is not self._lexicon.unknown_word:
            return len(word) <= 4 and learnt.picked < 0.03
        is_a_start = any(other.startswith(word) and len(other) > len(word) + 2 for other in self._excerpt.host_mentions)
        return is_a_start or not re.search("[aeiouy]", word)

    def _of_result(self, noun: Object) -> float:
        excerpt = self._excerpt
        assert excerpt.result
        worth = {"result": 1.0, "host and result": 0.75, "result type": 0.8 if excerpt.result.words else 0.55}
        truth = max(worth.get(source, 0.0) for source in noun.sources)
        if excerpt.updates_result:  # each turn of a loop does so, and its element says more
            truth *= 0.8 - 0.3 * excerpt.place.share * bool(excerpt.place.loop and excerpt.place.loop.telling_element)
        return truth * (0.8 if excerpt.actions.has_effects else 1)

    def of_verb(self, verb: str) -> float:
        """Whatever its object."""
        verb = SYNONYMS.get(verb, verb)
        truth = self._own_verbs.get(verb, _UNFOUNDED)
        is_hosts = verb == SYNONYMS.get(self._host_verb, self._host_verb) and verb not in QUESTIONS
        # Part of a method that starts or runs something does not itself start or run anything.
        is_hosts &= self._does_as_its_host or verb in _GIVERS
        if self._is_about_its_result:
            if verb in _READERS and (verb in self._called or is_hosts):
                is_its_work = verb in self._called and (is_hosts or verb in _SOURCES_OF_A_VALUE)
                return 0.95 if is_its_work else 0.7
            is_an_effect = self._excerpt.actions.has_effects or self._excerpt.updates_result
            return max(truth, 0.6 * is_hosts, 0.75 * is_an_effect * self._share_of_effects(verb))
        if verb in _GIVERS - {"collect"} and verb not in self._called:
            return max(truth, 0.5 * is_hosts)
        return max(truth, 0.65 * is_hosts, self._share_of_effects(verb) ** 0.5 * 0.95)

    def of_pair(self, verb: str, noun: Object, of_verb: float) -> float:
        """How true the verb is with this object."""
        sources, comment = noun.sources, self._excerpt.comment
        if "comment" in sources and SYNONYMS.get(verb, verb) == SYNONYMS.get(comment.verb, comment.verb):
            return 1.0 if noun.words == comment.object else 0.8
        is_case, is_iterated = not _CASES.isdisjoint(sources), not _ITERATED.isdisjoint(sources)
        if verb == "apply" and self._excerpt.updates_result and "element" in sources:
            return 0.95  # `discount = applyCoupon(discount, coupon)`
        if verb == "build" and noun.words[-1] == "builder":
            return 0.5 * of_verb
        if SYNONYMS.get(verb, verb) in _GIVERS and self._given:
            return of_verb * (1 if singular(noun.words[-1]) in self._given else 0.2)
        if verb in ("handle", "process"):
            is_apt = (is_case or "own case" in sources or "comment" in sources) if verb == "handle" else is_iterated
            return max(of_verb, 0.8 if is_apt else 0.45) * (0.6 if "result" in sources else 1)
        is_a_container = "changed" in sources and singular(noun.words[-1]) == noun.words[-1] and not is_iterated
        if verb in _INSERTS and is_a_container and sources.keys().isdisjoint(("handed over", "acted on")):
            return 0.4 * of_verb  # it appends to the buffer; it does not append the buffer
        if verb == self._host_verb and verb not in QUESTIONS and (is_case or is_iterated):
            return max(of_verb, 0.9 if self._does_as_its_host else 0.4)
        if noun.verbs and verb not in noun.verbs and sources.keys() <= _TOUCHED and verb not in _SUMS_UP:
            return of_verb * 0.6  # it adds violations; it does not validate them
        if verb in self._effect_verbs and verb not in noun.verbs and not is_iterated and verb != self._host_verb:
            return of_verb * 0.75  # it does that, but to something else
        return of_verb * (0.8 if noun.words[0] in PREPOSITIONS else 1)

    def _share_of_effects(self, verb: str) -> float:
        verbs = self._effect_verbs
        summed_up = sum(verbs[other] for other in _SUMS_UP.get(verb, ()))
        is_setting_up = self._excerpt.is_in_constructor or self._host_verb in ("init", "initialize", "setup", "start")
        worth = 0.3 if verb in ("init", "setup") and not is_setting_up and not self._excerpt.actions.created else 0.75
        return (verbs[verb] + worth * summed_up) / max(1, verbs.total())

    def _fitting_verbs(self) -> dict[str, float]:
        excerpt = self._excerpt
        actions, result = excerpt.actions, excerpt.result
        if result is None or not self._is_about_its_result:
            if "throw_statement" in actions.kinds or not _CHECKS.isdisjoint(self._effect_verbs):
                return dict.fromkeys(("validate", *sorted(_CHECKS)), 0.45 if actions.has_effects else 1.0)
            return {"log": 1.0} if actions.kinds["logging"] and not actions.has_effects else {}
        if result.type == "boolean":
            return {"check": 0.65, "matches": 0.5, "contains": 0.6 if excerpt.loop else _UNFOUNDED}
        is_number, is_many = _NUMBER.fullmatch(result.type), _MANY.search(result.type)
        is_made = bool(actions.created) or not self._called.isdisjoint(
            {"create", "build", "make", "append", "set", "put"}
        )
        is_summed = not actions.kinds.keys().isdisjoint("*/") or "merge" in self._called
        verbs = {
            "compute": 1.0 if is_number or is_summed else 0.65,
            "resolve": 0.6 if is_number or is_made else 0.85,
            "determine": 0.7 if is_many or is_made else 0.85,
            "get": 0.85 if excerpt.lines <= _LINES_OF_A_GETTER and not (excerpt.loop or is_made) else 0.55,
            "find": 0.9 if not (is_made or is_number) and (excerpt.loop or "find" in self._called) else 0.5,
            "collect": 0.95 if is_many and excerpt.loop and not is_summed else _UNFOUNDED,
            **dict.fromkeys(("build", "create"), 0.9 if is_made and not is_number else _UNFOUNDED),
        }
        if excerpt.updates_result:
            verbs = {verb: 0.8 * truth for verb, truth in verbs.items()} | {"update": 0.8, "adjust": 0.75}
        return {verb: truth * (0.85 if actions.has_effects else 1) for verb, truth in verbs.items()}
