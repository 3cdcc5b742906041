"""What a run of statements does: its calls, what it changes and what it mentions."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rehint.planning.naming.english import CHANGES, Words, singular, verb_and_rest, words_in
from rehint.planning.naming.nouns import noun_of, noun_of_type
from rehint.syntax.node import Node
from rehint.syntax.statements import Jump, Loop
from rehint.syntax.text import split_lines

_LOGGER = re.compile(r"(?:\w+\.)?(?:\w*(?:Log|LOG|_log)|log)(?:ger|GER)?(?:\(\))?|Loggers\.\w+")
_ASSIGNMENTS = ("assignment_expression", "update_expression")
_NAME = re.compile(r"[A-Za-z_]\w+")


class Call(NamedTuple):
    verb: str
    rest: Words  # of its name
    receiver: Words
    argument: Words  # the first
    is_statement: bool
    is_in_loop: bool
    is_effect: bool  # on something that was there before


@dataclass(slots=True)
class Actions:
    calls: list[Call] = field(default_factory=list)  # without logging
    assigned: list[Words] = field(default_factory=list)  # fields and elements
    declared: list[Words] = field(default_factory=list)
    created: list[Words] = field(default_factory=list)
    returned: list[Words] = field(default_factory=list)
    thrown: list[Words] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)  # the words of its strings
    kinds: Counter[str] = field(default_factory=Counter)  # of its nodes and operators, and "logging"

    @property
    def has_effects(self) -> bool:
        return bool(self.assigned) or any(call.is_effect for call in self.calls)


def actions_of(statements: Sequence[Node], private: set[str]) -> Actions:
    """Changes to the `private` variables are not seen from outside."""
    actions = Actions()
    loop_end = 0
    for node in (node for statement in statements for node in statement.walk()):
        kind = node.kind
        if kind == "identifier":
            continue
        actions.kinds[node.operator if kind == "binary_expression" else kind] += 1
        if kind == "method_invocation":
            _note_call(actions, node, private, node.start < loop_end)
        elif isinstance(node, Loop):
            loop_end = max(loop_end, node.end)
        elif kind in _ASSIGNMENTS and _root_of(node.children[0]) not in private:
            actions.assigned.append(noun_of(node.children[0]))
        else:
            _note_nouns(actions, node)
    return actions


def mentions_in(code: str) -> Counter[str]:
    """In how many lines each word stands, as a singular."""
    lines = ({word for name in _NAME.findall(line) for word in words_in(name)} for line in split_lines(code))
    return Counter(singular(word) for words in lines for word in words)


def _note_nouns(actions: Actions, node: Node) -> None:
    if node.kind == "variable_declarator":
        actions.declared.append(words_in(node.children[0].text))
    elif node.kind == "object_creation_expression":
        nouns = actions.thrown if node.parent.kind == "throw_statement" else actions.created
        nouns.append(noun_of_type(node.part("type").text))
    elif node.kind == "string_literal":
        actions.messages += words_in(node.text[:120])
    elif isinstance(node, Jump) and node.value:
        actions.returned.append(noun_of(node.value))


def _note_call(actions: Actions, call: Node, private: set[str], is_in_loop: bool) -> None:
    *before, name, arguments = call.children
    is_statement = call.parent.kind == "expression_statement"
    if before and before[0].end - before[0].start < 40 and _LOGGER.fullmatch(before[0].text):
        actions.kinds["logging"] += is_statement
        return
    words = words_in(name.text)
    verb, rest = verb_and_rest(words)
    argument = arguments.children[0] if arguments.children else None
    owner = _root_of(before[0]) if before else ""
    if argument and (not owner or owner[0].isupper()) and is_statement:  # `Collections.sort(names)` changes names
        owner = _root_of(argument)
    is_check = verb in ("check", "validate", "verify", "assert") or words[:1] == ("require",)
    is_change = is_statement or (bool(words) and words[0] in CHANGES)
    actions.calls.append(
        Call(
            verb=verb,
            rest=rest,
            receiver=noun_of(before[0]) if before else (),
            argument=noun_of(argument) if argument else (),
            is_statement=is_statement,
            is_in_loop=is_in_loop,
            is_effect=is_change and not is_check and owner not in private and owner != "new",
        )
    )


def _root_of(expression: Node) -> str:
    """`a` for `a.b[i].c()`."""
    name = re.match(r"[\w$]*", expression.tree.text[expression.start : min(expression.end, expression.start + 80)])
    return name[0] if name else ""
