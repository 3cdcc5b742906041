"""The one Java grammar."""

import tree_sitter_java
from tree_sitter import Language, Node, Parser

JAVA = Language(tree_sitter_java.language())


def parse_bytes(code: bytes) -> Node:
    return Parser(JAVA).parse(code).root_node


def first_error(node: Node) -> Node:
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node
