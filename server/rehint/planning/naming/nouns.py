"""The things that expressions and types stand for, in words."""

import re
from collections.abc import Iterator, Sequence

from rehint.planning.naming.english import Words, plural, singular, verb_and_rest, words_in
from rehint.syntax.node import Node
from rehint.syntax.statements import If

# Their result is their receiver, seen another way.
_VIEWS = frozenset(
    """entrySet keySet values iterator stream toArray toString toCharArray get getValue getKey size length trim
    toLowerCase toUpperCase ordinal name""".split()
)
_CONTAINER = re.compile(r"(?:\w*(?:List|Set|Collection|Queue|Deque)|Iterable|Iterator|Stream|Vector)<(.*)>|(.*)\[\]")
_WRAPPER = re.compile(r"(?:Optional|\w*Future|\w*Reference|Supplier)<(.*)>")
_PLAIN_TYPE = re.compile(r"[a-z]\w*|[A-Z]|\w*Map|String\w*|Object|Integer|Long|Double|Float|Boolean|Big\w+|Entry|Class")
_COMPARISON = re.compile(r"\w*[eE]quals\w*|startsWith|endsWith|contains(?:Key)?|isAssignableFrom")
_CHARACTERS = {
    f"'{character}'": words_in(name)
    for pair in r""" ":doubleQuote \':singleQuote \\:backslash /:slash ,:comma ;:semicolon ::colon .:dot -:minus +:plus
    *:asterisk =:equalsSign ?:questionMark %:percentSign $:dollarSign #:hashSign @:atSign &:ampersand (:openParenthesis
    ):closeParenthesis {:openBrace }:closeBrace [:openBracket ]:closeBracket <:lessThan >:greaterThan \n:newline
    \r:carriageReturn""".split()
    for character, _, name in [pair.rpartition(":")]
}


def noun_of(expression: Node) -> Words:
    """`headers` for `request.getHeaders().values()`."""
    node = expression
    while True:
        if node.kind in ("identifier", "type_identifier"):
            return words_in(node.text)
        if node.kind == "method_invocation":
            name = node.children[-2].text
            if name not in _VIEWS or len(node.children) == 2:
                verb, rest = verb_and_rest(words_in(name))
                return rest if verb or not node.children[-1].children else ()
            node = node.children[0]
        elif node.kind == "field_access":
            node = node.children[0 if node.children[-1].text == "length" else -1]
        elif node.kind in ("parenthesized_expression", "cast_expression", "unary_expression"):
            node = node.children[-1]
        elif node.kind in ("array_access", "class_literal"):
            node = node.children[0]
        elif node.kind in ("string_literal", "character_literal"):
            return words_in(node.text) if re.fullmatch(r'"[\w.-]{2,30}"', node.text) else _CHARACTERS.get(node.text, ())
        else:
            return noun_of_type(node.part("type").text) if node.kind == "object_creation_expression" else ()


def noun_of_type(written: str) -> Words:
    """`orders` for `List<Order>`. Nothing for a type that any value may have."""
    written = re.sub(r"@\w+ |\? \w+ |\w+\.|\s", "", written)
    while wrapped := _WRAPPER.fullmatch(written):
        written = wrapped[1]
    held = _CONTAINER.fullmatch(written)
    name = (held[1] or held[2] or "" if held else written).partition("<")[0]
    words = () if _PLAIN_TYPE.fullmatch(name.rstrip("[]")) else words_in(name)
    return as_many(words) if held else words


def as_many(words: Words) -> Words:
    return (*words[:-1], plural(words[-1])) if words else ()


def as_one(words: Words) -> Words:
    return (*words[:-1], singular(words[-1])) if words else ()


def shared_words(phrases: Sequence[Words]) -> Words:
    return tuple(word for word in phrases[0] if all(word in phrase for phrase in phrases))


def operands_of(condition: Node, *operators: str) -> list[Node]:
    """Of a chain such as `a && b && c`."""
    operands, pending = [], [condition]
    while pending:
        node = pending.pop().without_parentheses()
        if node.kind == "binary_expression" and node.operator in operators:
            pending += reversed(node.children)
        else:
            operands.append(node)
    return operands


def cases_in(condition: Node) -> Iterator[tuple[Words, Words]]:
    """What holds if it is true, each with what it holds of: (`redirect`, `status`) for `status == REDIRECT`."""
    for test in operands_of(condition, "&&", "||"):
        if test.kind == "instanceof_expression":
            yield words_in(re.split(r"[<( ]", test.children[1].text)[0].rpartition(".")[2]), ()
        elif test.operator in ("==", "!=") and test.children[1].kind == "null_literal":
            if noun := noun_of(test.children[0]):
                yield noun if test.operator == "!=" else ("missing", *noun), ()
        elif test.operator == "==":
            yield from _equal(*test.children)
        elif (
            test.kind == "method_invocation"
            and len(test.children) > 2
            and _COMPARISON.fullmatch(test.children[-2].text)
        ):
            compared = [test.children[0], *test.children[-1].children[:2]]
            yield from _equal(*compared[-2:]) if len(compared) > 1 else ()
        elif test.kind in ("method_invocation", "identifier", "field_access"):
            name = test.children[-2] if test.kind == "method_invocation" else test
            verb, rest = verb_and_rest(words_in(name.text.rpartition(".")[2]))
            if verb in ("", "is", "has"):
                yield rest, noun_of(test.children[0]) if len(test.children) > 2 else ()


def tells_a_kind(condition: Node) -> bool:
    """Whether it asks which of several types or constants a value is."""
    return all(_tells_a_kind(test, condition.parent) for test in operands_of(condition, "||"))


def _tells_a_kind(test: Node, statement: Node) -> bool:
    if test.kind == "method_invocation":
        *receiver, name, arguments = test.children
        is_a_predicate = name.text.startswith("is") and _is_in_a_chain(statement)
        return is_a_predicate or (
            bool(_COMPARISON.fullmatch(name.text)) and any(map(is_constant, receiver + arguments.children))
        )
    return test.kind == "instanceof_expression" or (test.operator == "==" and any(map(is_constant, test.children)))


def _is_in_a_chain(statement: Node) -> bool:
    return isinstance(statement, If) and (isinstance(statement.otherwise, If) or isinstance(statement.parent, If))


def is_constant(node: Node) -> bool:
    is_named = node.kind in ("identifier", "field_access") and node.text.rpartition(".")[2].isupper()
    is_named |= node.kind == "field_access" and node.text[0].isupper() and not node.text.endswith(".length")
    return is_named or node.kind in ("string_literal", "class_literal", "character_literal")


def _equal(one: Node, other: Node) -> Iterator[tuple[Words, Words]]:
    for constant, subject in ((other, one), (one, other)):
        if is_constant(constant):
            yield noun_of(constant), noun_of(subject)
            return
