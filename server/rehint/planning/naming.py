"""Proposes a name for a new method or class from what its code says about itself."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, count

from rehint.metrics import tokens
from rehint.metrics.source import Source
from rehint.planning.ranges import Range

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ACTIONS = frozenset(
    """add adjust append apply bind build calculate check clean clear close collect compute configure convert copy
    count create decode delete determine draw encode ensure fetch fill filter find flush format generate get
    handle init initialize initialise insert load log look make mark merge move notify open parse prepare print
    process put read record refresh register release remove render report reset resolve restore run save scan
    schedule search select send set setup show shutdown skip sort split start stop store update validate verify
    wait write""".split()
)
_FILLER = frozenset({"a", "an", "the", "all", "any", "our", "its", "this", "now", "first", "then", "also"})
_CLAUSE = re.compile(r"[,.;:(]|\s(?:if|so|when|because|that|which|and|to|for|in|of|from|with|by|on|as|before|after)\s")
_TELLING_ACTIONS = _ACTIONS - {"get", "log", "set", "put", "add", "append", "print", "make"}
_VAGUE_NOUNS = frozenset({"", "Result", "Ret", "Res", "Tmp", "Temp", "Value"})
_NUMBERS = ("int", "long", "double", "float", "BigDecimal", "BigInteger")
_COLLECTION = re.compile(r"(?:List|Set|Map|Collection)\b")
_THROW = re.compile(rb"\bthrow\b")
_FILLED = re.compile(rb"([\w$]{3,})\s*\.\s*(?:set[A-Z]|put|add|append|merge)")


def method_name(source: Source, lines: Sequence[str], found: Range, host: str, taken: Collection[str]) -> str:
    name = _from_comment(lines, found) or _from_case(source, found) or _from_result(source, found)
    name = name or _from_statements(source, found, host) or _from_place(found, host)
    options = chain((name, f"do{name[0].upper()}{name[1:]}"), (f"{name}{number}" for number in count(2)))
    return next(option for option in options if option not in taken and option.encode() not in tokens.KEYWORDS)


def class_name(methods: Sequence[str], fields: Sequence[str]) -> str:
    """What most of the members are about, and what is done with it: MessageSender. The largest method comes first."""
    names = [list(dict.fromkeys(map(str.lower, _WORD.findall(name)))) for name in (*methods, *fields)]
    verb, times = _commonest(words[0] for words in names[: len(methods)] if words and words[0] in _TELLING_ACTIONS)
    theme = _commonest(word for words in names for word in words if len(word) > 2 and word not in _ACTIONS)[
        0
    ].capitalize()
    if times < 2:
        return f"{theme}Support"
    stem = re.sub("y$", "i", verb.removesuffix("e")) + verb[-1] * (verb in ("run", "scan", "split", "format"))
    return theme + stem.capitalize() + ("or" if verb.endswith(("ate", "ess", "ect")) else "er")


def _noun(name: str) -> str:
    words = _WORD.findall(name)
    if len(words) > 1 and (words[0] in _ACTIONS or words[0] in ("m", "is", "do", "on")):
        words = words[1:]
    return "".join(map(str.capitalize, words))


def _from_comment(lines: Sequence[str], found: Range) -> str | None:
    if found.paragraphs > 1:  # the comment speaks for the first alone
        return None
    row = found.start_line - 2
    while row > 0 and lines[row - 1].lstrip().startswith("//"):
        row -= 1
    comment = lines[row].strip()
    if not comment.startswith(("//", "/*")) or comment.endswith((";", "{", "}")):
        return None
    clause = _CLAUSE.split(re.sub(r"^[\W\d]+(?:[Ss]tep\W*\d+\W*)?", "", comment))[0]
    words = [word for word in map(str.lower, _WORD.findall(clause)) if word not in _FILLER]
    if 2 <= len(words) <= 5 and words[0] in _ACTIONS:
        return words[0] + "".join(map(str.capitalize, words[1:]))
    return None


def _from_case(source: Source, found: Range) -> str | None:
    holder = found.run.holder
    group = holder if holder.type.startswith("switch") else holder.parent
    is_most_of_it = found.first == 0 and found.last >= len(found.run.statements) - 2
    if group is None or not group.type.startswith("switch") or not is_most_of_it:
        return None
    names = [word.decode() for word in tokens.operands(source.text(group.children[0]).encode())]
    label = [name for name in names if name[0].isupper()]
    return f"handle{_noun(label[-1])}" if label else None


def _from_result(source: Source, found: Range) -> str | None:
    if (result := found.result) is None:
        return None
    noun = "".join(
        map(str.capitalize, _WORD.findall(result.name.removeprefix("m") if result.name[1:2].isupper() else result.name))
    )
    if len(noun) < 3 or noun in _VAGUE_NOUNS:
        noun = _noun((result.type or "").partition("<")[0]) if (result.type or "a")[0].isupper() else "Result"
    if result in found.parameters:
        return f"update{noun}"
    if result.type == "boolean":
        return result.name if _WORD.findall(result.name)[:1] in (["is"], ["has"], ["can"]) else f"check{noun}"
    if result.type in _NUMBERS:
        return f"compute{noun}"
    if not re.search(rb"\b%b\s*=\s*new\b" % re.escape(result.name.encode()), found.code(source)):
        return f"resolve{noun}"
    return f"collect{noun}" if _COLLECTION.search(result.type or "") else f"build{noun}"


def _from_statements(source: Source, found: Range, host: str) -> str | None:
    """What most of its calls do, and to what."""
    code, iterated, subjects = found.code(source), _iterated(source, found), _subjects(found)
    called = (_WORD.findall(key[::-1].decode(errors="replace")) for key in reversed(tokens.calls(code)))
    actions = [words for words in called if words and words[0] in _TELLING_ACTIONS]
    filled = Counter(name.decode(errors="replace") for name in _FILLED.findall(code))
    if not found.returns and len(_THROW.findall(code)) > len(actions) + filled.total():
        return f"validate{iterated or (subjects[0] if len(subjects) == 1 else _noun(host))}"
    if filled and filled.total() >= len(actions):
        return f"fill{_noun(filled.most_common(1)[0][0])}"
    verb, times = _commonest(words[0] for words in actions)
    if not verb or 2 * times < len(actions):
        return f"process{iterated}" if iterated else None
    subject = iterated or _object_of(verb, actions, code) or next(iter(subjects), None)
    return subject and verb + subject


def _object_of(verb: str, actions: list[list[str]], code: bytes) -> str | None:
    """`Header` if it calls `writeHeader`; `Services` for `mailService.stop()` and `timerService.stop()`."""
    own = ["".join(words[1:]) for words in actions if words[0] == verb]
    objects = list(dict.fromkeys(filter(None, own)))
    if len(objects) == 1 and 2 * own.count("") < len(own):
        return objects[0]
    receivers = map(bytes.decode, re.findall(rb"(\w+)\s*\.\s*%b\w*\s*\(" % verb.encode(), code))
    kind, times = _commonest(
        words[-1].capitalize() for name in (*objects, *receivers) if (words := _WORD.findall(name))
    )
    return kind.removesuffix("s") + "s" if times > 1 else next(iter(objects), None)


def _commonest(words: Iterable[str]) -> tuple[str, int]:
    return next(iter(Counter(words).most_common(1)), ("", 0))


def _subjects(found: Range) -> list[str]:
    return [_noun(parameter.name) for parameter in found.parameters if len(parameter.name) > 3]


def _from_place(found: Range, host: str) -> str:
    """When nothing else tells, the name says which part of the host this is."""
    if found.run.holder != found.run.function:
        subjects = _subjects(found)
        return f"handle{subjects[-1] if subjects else _noun(host)}"
    verb = "finish" if found.last == len(found.run.statements) - 1 else "continue" if found.first else "prepare"
    return verb + "".join(map(str.capitalize, _WORD.findall(host)))


def _iterated(source: Source, found: Range) -> str:
    """What it loops over, if a loop is most of it."""
    loop = max((statement.node for statement in found.statements), key=lambda node: node.end_byte - node.start_byte)
    if loop.type != "enhanced_for_statement" or 2 * (loop.end_byte - loop.start_byte) <= len(found.code(source)):
        return ""
    operands = tokens.operands(source.text(loop.child_by_field_name("value") or loop).partition("(")[0].encode())
    names = [name.decode() for name in operands if name not in (b"entrySet", b"keySet", b"values", b"this")]
    return _noun(names[-1]) if names and names[-1][:1].isalpha() else ""
