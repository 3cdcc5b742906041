"""Typed nodes for what Java declares."""

import re

from rehint.syntax.node import Node

ANNOTATIONS = ("annotation", "marker_annotation")
_DOC_TAG_DEPRECATED = re.compile(r"^[ \t/*]*@deprecated\b", re.MULTILINE)


class Declaration(Node, kinds="enum_constant static_initializer"):
    __slots__ = ()

    @property
    def name(self) -> str:
        named = self.field("name")
        return named.text if named else ""

    @property
    def modifiers(self) -> set[str]:
        listed = self.child("modifiers")
        return {word.type for word in listed.raw.children} if listed else set()

    @property
    def annotations(self) -> list[Node]:
        return [node for node in self.items("modifiers") if node.kind in ANNOTATIONS]

    @property
    def type_parameters(self) -> list[Node]:
        return self.items("type_parameters")

    @property
    def is_deprecated(self) -> bool:
        if any(annotation_name(annotation) == "Deprecated" for annotation in self.annotations):
            return True
        return _DOC_TAG_DEPRECATED.search(self.tree.text[self.tree.code_before(self.start) : self.start]) is not None


class TypeDeclaration(
    Declaration,
    kinds="class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
):
    __slots__ = ()

    @property
    def body(self) -> "TypeBody":
        return self.children_of(TypeBody)[0]

    @property
    def supertypes(self) -> list[Node]:
        lists = self.items("super_interfaces", "extends_interfaces")
        return [*self.items("superclass"), *(node for listed in lists for node in listed.children)]


class TypeBody(Node, kinds="class_body interface_body enum_body annotation_type_body"):
    """Also of an anonymous class or an enum constant. A file is one too: a compact file declares members."""

    __slots__ = ()

    @property
    def members(self) -> list[Node]:
        if self.kind != "enum_body":
            return self.children
        return [
            *(node for node in self.children if node.kind == "enum_constant"),
            *self.items("enum_body_declarations"),
        ]

    @property
    def is_interface(self) -> bool:
        return self.kind in ("interface_body", "annotation_type_body")


class Function(
    Declaration,
    kinds="""method_declaration constructor_declaration compact_constructor_declaration lambda_expression
    annotation_type_element_declaration""",
):
    __slots__ = ()

    @property
    def is_lambda(self) -> bool:
        return self.kind == "lambda_expression"

    @property
    def is_constructor(self) -> bool:
        return self.kind.endswith("constructor_declaration")

    @property
    def body(self) -> Node | None:
        return self.field("body")

    @property
    def parameters(self) -> list[Node]:
        """A lambda's may be bare names. A compact constructor has those of its record."""
        listed = (self.parent.parent if self.kind.startswith("compact") else self).field("parameters")
        if listed is None or listed.kind == "identifier":
            return [listed] if listed else []
        return [node for node in listed.children if node.kind != "receiver_parameter"]

    @property
    def throws(self) -> list[Node]:
        return self.items("throws")


class VariableDeclaration(
    Declaration,
    kinds="""local_variable_declaration field_declaration constant_declaration formal_parameter spread_parameter
    catch_formal_parameter resource type_pattern record_pattern_component""",
):
    __slots__ = ()

    @property
    def type(self) -> Node:
        return next(node for node in self.children if node.kind != "modifiers" and node.kind not in ANNOTATIONS)

    @property
    def names(self) -> list[Node]:
        """None for `_`, or for a resource that is declared elsewhere."""
        if self.kind in ("type_pattern", "record_pattern_component"):
            return [node for node in self.children[1:] if node.kind == "identifier"]
        holders = [node for node in self.children if node.kind == "variable_declarator"] or [self]
        return [name for holder in holders if (name := holder.field("name")) and name.kind == "identifier"]


def annotation_name(annotation: Node) -> str:
    return annotation.part("name").text.rpartition(".")[2].strip()


def member_holding(node: Node) -> tuple[TypeBody, Node]:
    """The innermost type body around a node, and the member of it that the node is part of."""
    member = node
    for above in node.ancestors():
        if isinstance(above, TypeBody):
            return above, member
        if above.kind != "enum_body_declarations":
            member = above
    raise ValueError("the root has no holder")


def is_static_member(member: Node) -> bool:
    if member.kind in ("static_initializer", "constant_declaration", "enum_constant"):
        return True
    return isinstance(member, Declaration) and "static" in member.modifiers


def extra_dimensions(node: Node) -> int:
    """Of the brackets after a name, as in `int counts[]` or `int counts()[]`."""
    return sum(brackets.code.count("[") for brackets in node.fields("dimensions"))
