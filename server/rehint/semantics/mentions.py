"""Where a file mentions a name, and the part that the word plays there."""

import re
from collections.abc import Collection, Iterator
from enum import Enum, auto

from rehint.semantics.locals import may_name_a_variable
from rehint.syntax.declarations import ANNOTATIONS
from rehint.syntax.node import Node
from rehint.syntax.tree import SourceTree

WORDS = ("identifier", "type_identifier")
_DOTTED = ("field_access", "scoped_type_identifier", "scoped_identifier")


class Role(Enum):
    CALL = auto()  # `name()`
    SELECTED_METHOD = auto()  # `x.name()` or `x::name`
    SELECTED = auto()  # `x.name`: a field, a type or a package
    VALUE = auto()  # a variable; before a dot also a type or a package
    TYPE = auto()
    OTHER = auto()  # it declares something, or is a label or the key of an annotation


def mentions(tree: SourceTree, names: Collection[str]) -> Iterator[Node]:
    """Outside comments and literals. Where the grammar skipped the word, the node is not one of `WORDS`."""
    if not names:
        return
    for match in re.finditer(rf"(?<![\w$])(?:{'|'.join(map(re.escape, names))})(?![\w$])", tree.text):
        if not tree.code[match.start()].isspace():
            node = tree.node_at(*match.span())
            if not node.kind.startswith(("string", "character", "multiline_string")):
                yield node


def role_of(word: Node) -> Role:
    parent = word.parent
    is_first = parent.children[0] is word
    if parent.kind == "method_invocation" and parent.field("name") is word:
        return Role.SELECTED_METHOD if parent.field("object") else Role.CALL
    if parent.kind == "method_reference" and not is_first:
        return Role.SELECTED_METHOD
    if parent.kind in _DOTTED and not is_first:
        return Role.SELECTED
    if may_name_a_variable(word):
        return Role.VALUE
    if word.kind == "type_identifier":
        return Role.OTHER if parent.kind == "type_parameter" else Role.TYPE
    return (
        Role.TYPE if is_first and parent.kind in (*ANNOTATIONS, "scoped_identifier", "record_pattern") else Role.OTHER
    )


def receiver_of(selected: Node) -> Node:
    return selected.parent.children[0]
