"""A node of the lossless tree. Unlike the parser's own, it knows its parent and its text, and is made only once."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, TypeVar

import tree_sitter

if TYPE_CHECKING:
    from rehint.syntax.tree import SourceTree

N = TypeVar("N", bound="Node")


class Node:
    __slots__ = ("_children", "end", "kind", "parent", "raw", "start", "tree")
    _CLASS_OF: ClassVar[dict[str, type["Node"]]] = {}

    def __init_subclass__(cls, kinds: str = "") -> None:
        Node._CLASS_OF |= dict.fromkeys(kinds.split(), cls)

    def __init__(self, raw: tree_sitter.Node, tree: "SourceTree", parent: "Node | None") -> None:
        self.raw = raw
        self.tree = tree
        self.parent: Node = parent or self  # the root is its own
        self.kind = raw.type
        self.start, self.end = raw.byte_range
        self._children: list[Node] | None = None

    def __repr__(self) -> str:
        return f"<{self.kind} at line {self.line}>"

    @property
    def children(self) -> list["Node"]:
        """Without keywords and punctuation."""
        if self._children is None:
            class_of, tree = Node._CLASS_OF.get, self.tree
            self._children = [class_of(raw.type, Node)(raw, tree, self) for raw in self.raw.named_children]
        return self._children

    @property
    def text(self) -> str:
        return self.tree.text[self.start : self.end]

    @property
    def code(self) -> str:
        """The text with comments blanked and literals filled, so that neither can pass for code."""
        return self.tree.code[self.start : self.end]

    @property
    def plain_text(self) -> str:
        """On one line, without comments."""
        kept = "".join(" " if masked.isspace() else char for char, masked in zip(self.text, self.code, strict=True))
        return " ".join(kept.split())

    @property
    def line(self) -> int:
        return self.tree.line_of(self.start)

    @property
    def last_line(self) -> int:
        return self.tree.line_of(self.end - 1)

    @property
    def operator(self) -> str:
        token = self.raw.child_by_field_name("operator")
        return token.type if token else ""

    def holds(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end

    def field(self, name: str) -> "Node | None":
        if (raw := self.raw.child_by_field_name(name)) is not None:
            for child in self.children:
                if child.raw == raw:
                    return child
        return None

    def part(self, name: str) -> "Node":
        """A field that the grammar requires."""
        child = self.field(name)
        assert child is not None, (self, name)
        return child

    def fields(self, name: str) -> list["Node"]:
        wanted = {raw.id for raw in self.raw.children_by_field_name(name)}
        return [child for child in self.children if child.raw.id in wanted] if wanted else []

    def child(self, *kinds: str) -> "Node | None":
        return next((child for child in self.children if child.kind in kinds), None)

    def children_of(self, node_class: type[N]) -> list[N]:
        return [child for child in self.children if isinstance(child, node_class)]

    def items(self, *kinds: str) -> list["Node"]:
        """The children of a list that may be absent, such as `throws`."""
        holder = self.child(*kinds)
        return holder.children if holder else []

    def ancestors(self) -> Iterator["Node"]:
        node = self
        while node.parent is not node:
            node = node.parent
            yield node

    def enclosing(self, node_class: type[N]) -> N | None:
        return next((node for node in self.ancestors() if isinstance(node, node_class)), None)

    def walk(self) -> Iterator["Node"]:
        """Itself and all below it, in source order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)

    def without_parentheses(self) -> "Node":
        node = self
        while node.kind == "parenthesized_expression":
            node = node.children[0]
        return node

    def with_parentheses(self) -> "Node":
        node = self
        while node.parent.kind == "parenthesized_expression":
            node = node.parent
        return node
