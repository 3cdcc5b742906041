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
_COMPARISONS = ("equals", "equalsIgnoreCase", "startsWith", "endsWith", "contains", "containsKey", "isAssignableFrom")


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
        elif node.kind == "string_literal":
            return words_in(node.text) if re.fullmatch(r'"[\w.-]{3,30}"', node.text) else ()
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
        elif test.kind == "method_invocation" and len(test.children) > 2 and test.children[-2].text in _COMPARISONS:
            for argument in test.children[-1].children[:1]:
                yield from _equal(test.children[0], argument)
        elif test.kind in ("method_invocation", "identifier", "field_access"):
            name = test.children[-2] if test.kind == "method_invocation" else test
            verb, rest = verb_and_rest(words_in(name.text.rpartition(".")[2]))
            if verb in ("", "is", "has"):
                yield rest, noun_of(test.children[0]) if len(test.children) > 2 else ()


def tells_a_kind(condition: Node) -> bool:
    """Whether it asks which of several types or constants a value is."""
    test = condition.without_parentheses()
    if test.kind == "method_invocation":
        *receiver, name, arguments = test.children
        is_a_predicate = name.text.startswith("is") and _is_in_a_chain(condition.parent)
        return is_a_predicate or (name.text in _COMPARISONS and any(map(is_constant, receiver + arguments.children)))
    return test.kind == "instanceof_expression" or (test.operator == "==" and any(map(is_constant, test.children)))


def _is_in_a_chain(statement: Node) -> bool:
    return isinstance(statement, If) and (isinstance(statement.otherwise, If) or isinstance(statement.parent, If))


def is_constant(node: Node) -> bool:
    is_named = node.kind in ("identifier", "field_access") and node.text.rpartition(".")[2].isupper()
    is_named |= node.kind == "field_access" and node.text[0].isupper() and not node.text.endswith(".length")
    return is_named or node.kind in ("string_literal", "class_literal")


def _equal(one: Node, other: Node) -> Iterator[tuple[Words, Words]]:
    for constant, subject in ((other, one), (one, other)):
        if is_constant(constant):
            yield noun_of(constant), noun_of(subject)
            return
