"""Proposes a name for a new method or class from what its code says about itself."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from tree_sitter import Node

from rehint.advice.ranges import Range
from rehint.java import tokens
from rehint.java.syntax import Source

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
_VAGUE_ACTIONS = frozenset({"get", "log", "set", "put", "add", "append", "print", "make"})
_VAGUE_NOUNS = frozenset({"", "Result", "Ret", "Res", "Tmp", "Temp", "Value"})
_CHECKS = re.compile(rb"\bthrow\b")


def method_name(source: Source, lines: Sequence[str], found: Range, host: str, taken: Collection[str]) -> str:
    name = _from_comment(lines, found) or _from_case(source, found) or _from_result(source, found)
    name = name or _from_statements(source, found, host) or f"{'finish' if found.returns else 'prepare'}{_noun(host)}"
    options = (
        name,
        f"do{name[0].upper()}{name[1:]}",
        *(f"{name}{number}" for number in range(2, len(taken) + 3)),
    )
    return next(option for option in options if option not in taken and option.encode() not in tokens.KEYWORDS)


def class_name(members: Iterable[str], owner: str) -> str:
    """After the word that most of the members share."""
    own = {word.lower() for word in _WORD.findall(owner)}
    words = Counter(
        word
        for member in members
        for word in dict.fromkeys(map(str.lower, _WORD.findall(member)))
        if len(word) > 2 and word not in _ACTIONS | own
    )
    (theme, count), *others = words.most_common(2) or [("part", 1)]
    shared = [theme, *(word for word, other in others if other == count > 1)]
    stem = "".join(map(str.capitalize, shared))
    return stem if len(shared) > 1 else _WORD.findall(f"X{owner}")[-1].removeprefix("X") + stem


def _noun(name: str) -> str:
    words = _WORD.findall(name)
    if len(words) > 1 and (words[0] in _ACTIONS or words[0] in ("m", "is", "do", "on")):
        words = words[1:]
    return "".join(map(str.capitalize, words))


def _from_comment(lines: Sequence[str], found: Range) -> str | None:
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
    noun = "".join(map(str.capitalize, _WORD.findall(result.name)))
    if len(noun) < 3 or noun in _VAGUE_NOUNS:
        noun = _noun((result.type or "").partition("<")[0]) if (result.type or "a")[0].isupper() else "Result"
    if result in found.parameters:
        return f"update{noun}"
    if result.type == "boolean":
        return result.name if _WORD.findall(result.name)[:1] in (["is"], ["has"], ["can"]) else f"check{noun}"
    is_made = re.search(rb"\b%b\s*=\s*new\b" % re.escape(result.name.encode()), _code(source, found))
    is_number = result.type in ("int", "long", "double", "float", "BigDecimal")
    return f"{'create' if is_made else 'compute' if is_number else 'resolve'}{noun}"


def _from_statements(source: Source, found: Range, host: str) -> str | None:
    nodes = [statement.node for statement in found.statements]
    largest = max(nodes, key=lambda node: node.end_byte - node.start_byte)
    code = _code(source, found)
    if len(_CHECKS.findall(code)) >= sum(node.type == "if_statement" for node in nodes) > len(nodes) / 2:
        return f"validate{_noun(found.parameters[0].name if len(found.parameters) == 1 else host)}"
    calls = Counter(key[::-1].decode() for key in reversed(tokens.calls(code)))
    actions = {name: words for name in calls if (words := _WORD.findall(name)) and words[0] in _ACTIONS}
    telling = [name for name, words in actions.items() if words[0] not in _VAGUE_ACTIONS]
    verb = actions[max(telling, key=calls.__getitem__)][0] if telling else None
    if largest.type == "enhanced_for_statement" and (subject := _subject(source, largest)):
        return f"{verb or 'process'}{subject}"
    if named := [name for name in telling if len(actions[name]) > 1]:
        return max(named, key=calls.__getitem__)
    receivers = Counter(re.findall(rb"([\w$]{3,})\s*\.\s*(?:set|put|add|append)", code))
    if receivers:
        return f"fill{_noun(receivers.most_common(1)[0][0].decode())}"
    subjects = [_noun(parameter.name) for parameter in found.parameters if len(parameter.name) > 2]
    return f"{verb or 'handle'}{subjects[0]}" if subjects else None


def _subject(source: Source, loop: Node) -> str:
    iterated = tokens.operands(source.text(loop.child_by_field_name("value") or loop).encode())
    names = [name.decode() for name in iterated if name not in (b"entrySet", b"keySet", b"values", b"this")]
    return _noun(names[-1]) if names and names[-1][:1].isalpha() else ""


def _code(source: Source, found: Range) -> bytes:
    return source.code[found.statements[0].node.start_byte : found.statements[-1].node.end_byte]
