"""Names a parameter that stands for a literal or a constant, by what the value is used as."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from rehint.refactorings.outcome import Refusal
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import Function, VariableDeclaration
from rehint.syntax.node import Node
from rehint.syntax.text import is_java_name
from rehint.syntax.words import camel_case, words_of

_LOGGING = ("trace", "debug", "info", "warn", "warning", "error", "fine", "severe", "println")
_BY_KEY = ("get", "put", "remove", "contains", "has", "opt")
_TRANSPARENT = ("parenthesized_expression", "ternary_expression")
_BY_OPERATOR = {
    operator: role
    for role, operators in {
        "expected": "== !=",
        "limit": "< > <= >=",
        "offset": "+ - += -=",
        "factor": "* *=",
        "divisor": "/ % /= %=",
        "shift": "<< >> >>>",
        "mask": "& | &= |=",
    }.items()
    for operator in operators.split()
}
_BY_TYPE = {"String": "text", "boolean": "enabled", "char": "symbol", "Class": "type"}


def name_for_values(file: JavaFile, use: Node, values: Sequence[str], written_type: str, taken: Collection[str]) -> str:
    for words in _ideas(file, use, values, written_type):
        name = camel_case(words) if words else ""
        if len(name) > 2 and is_java_name(name) and name not in taken:
            return name
    raise Refusal(f"nothing tells what to call the value at line {use.line}")


def _ideas(file: JavaFile, use: Node, values: Sequence[str], written_type: str) -> Iterator[list[str]]:
    if not use.kind.endswith("literal"):
        spelt = [words_of(value.rpartition(".")[2]) for value in values]
        yield _shared_start([words[::-1] for words in spelt])[::-1]
        yield _shared_start(spelt)
    place = use
    while (written_type == "String" and place.parent.operator == "+") or place.parent.kind in _TRANSPARENT:
        place = place.parent
    if place.parent.kind == "argument_list":
        yield from _as_argument(file, place.parent.parent, place.parent.children.index(place), written_type)
    plain = written_type.partition("<")[0].rpartition(".")[2]
    if plain[0].isupper() and plain not in _BY_TYPE:
        yield words_of(plain)
    if place.parent.kind in ("variable_declarator", "assignment_expression"):
        yield ["new", *words_of(place.parent.children[0].text.rpartition(".")[2])]
    if role := _BY_OPERATOR.get(place.parent.operator):
        yield [role]
    if place.parent.kind == "array_access":
        yield ["index"]
    if plain in _BY_TYPE:
        yield [_BY_TYPE[plain]]


def _shared_start(names: list[list[str]]) -> list[str]:
    return [words[0] for words in takewhile(lambda words: len(set(words)) == 1, zip(*names, strict=False))]


def _as_argument(file: JavaFile, call: Node, position: int, written_type: str) -> Iterator[list[str]]:
    called = words_of((call.field("name") or call.field("type") or call).text) or [""]
    if written_type == "String" and (called[-1] in (*_LOGGING, "exception") or called[0] == "log"):
        yield ["message"]
    if called[0] in ("set", "with"):
        yield called[1:]
    for candidate in (
        file.types.calls.candidates(call)[:1]
        if call.kind.endswith(("invocation", "creation_expression")) and call.field("name")
        else ()
    ):
        for member in candidate.method.owner.body.members:
            if (
                isinstance(member, Function)
                and member.name == call.part("name").text
                and position < len(member.parameters)
            ):
                parameter = member.parameters[position]
                if isinstance(parameter, VariableDeclaration) and parameter.type.text == written_type:
                    yield words_of(parameter.names[0].text) if parameter.names else []
    if written_type == "String" and position == 0 and called[0] in _BY_KEY:
        yield ["key"]
    if re.fullmatch("equals|starts|ends", called[0]):
        yield [{"starts": "prefix", "ends": "suffix"}.get(called[0], "expected")]
