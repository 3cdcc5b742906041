"""Finds the named types of a file and their members."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter

from tree_sitter import Node

from rehint.metrics.flow import TYPE_DECLARATIONS, Flow, FlowWalker
from rehint.metrics.source import Source, line_of

METHODS = frozenset(
    {
        "method_declaration",
        "constructor_declaration",
        "compact_constructor_declaration",
        "annotation_type_element_declaration",
    }
)
FIELDS = frozenset({"field_declaration", "constant_declaration", "local_variable_declaration"})
_INITIALIZERS = {"block": "<initializer>", "static_initializer": "<static initializer>"}
_TRANSPARENT = ("enum_body_declarations", "ERROR")


@dataclass(slots=True, eq=False)
class MemberOutline:
    """A method, constructor or initializer with a body; or a field or enum constant that holds logic."""

    name: str
    kind: str  # method, constructor, initializer or field
    line: int
    node: Node
    body: Node
    walker: FlowWalker
    holder: "MemberOutline | None" = None  # the enum constant, field or initializer that a method is declared in
    is_remainder: bool = False  # what is left of a holder without its methods

    @property
    def flow(self) -> Flow:
        return self.walker.walk(self.body, without_methods=self.is_remainder)

    @property
    def holes(self) -> list[Node]:
        """What lies in its body but is not its own, in source order."""
        if self.is_remainder:
            return sorted([*self.flow.local_types, *self.flow.inner_methods], key=attrgetter("start_byte"))
        return self.walker.local_types(self.body)

    @property
    def cyclomatic(self) -> int:
        flow = self.flow
        return (self.kind != "field") + flow.decisions + flow.logical_operators

    @property
    def parameters(self) -> list[Node]:
        declared = self.node.child_by_field_name("parameters")
        return [p for p in declared.named_children if p.type != "receiver_parameter"] if declared else []


@dataclass(slots=True)
class TypeOutline:
    name: str  # with the enclosing types: Outer.Inner
    kind: str
    line: int
    node: Node
    members: list[MemberOutline] = field(default_factory=list)
    direct_members: list[MemberOutline] = field(default_factory=list)  # each holder whole, with its methods in it
    methods: list[Node] = field(default_factory=list)  # and constructors, with or without a body
    fields: list[Node] = field(default_factory=list)
    inner_types: list[Node] = field(default_factory=list)  # nested and local, in source order


def outline(source: Source, file_name: str) -> list[TypeOutline]:
    """Every named type, in source order. `file_name` names the class of a compact source file."""
    walker = FlowWalker(source.code)
    top_level = list(_declarations(source.root))
    types = []
    pending = [("", node) for node in reversed(top_level) if node.type in TYPE_DECLARATIONS]
    if _is_compact(source, top_level):
        members = [node for node in top_level if node.type not in ("import_declaration", "block")]
        compact = TypeOutline(file_name.removesuffix(".java"), "class", line_of(members[0]), source.root)
        _add_members(compact, members, source, walker)
        types.append(compact)
        pending = [(f"{compact.name}.", node) for node in reversed(compact.inner_types)]
    while pending:
        prefix, node = pending.pop()
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name is None or body is None:
            continue
        declared = TypeOutline(prefix + source.text(name), TYPE_DECLARATIONS[node.type], line_of(name), node)
        _add_members(declared, _declarations(body), source, walker)
        types.append(declared)
        pending += [(f"{declared.name}.", inner) for inner in reversed(declared.inner_types)]
    return types


def package_of(source: Source) -> str:
    for node in source.root.named_children:
        if node.type == "package_declaration":
            return "".join(source.text(node.named_children[-1]).split())
    return ""


def _is_compact(source: Source, top_level: list[Node]) -> bool:
    names = [node.child_by_field_name("name") for node in top_level if node.type == "method_declaration"]
    if source.error_line is None:
        return bool(names)
    # After a syntax error, stray methods more likely fell out of a class; a compact file must have `main`.
    return not package_of(source) and any(name and source.text(name) == "main" for name in names)


def _declarations(body: Node) -> Iterator[Node]:
    pending = body.named_children[::-1]
    while pending:
        node = pending.pop()
        if node.type in _TRANSPARENT:
            pending += reversed(node.named_children)
        else:
            yield node


def _add_members(declared: TypeOutline, nodes: Iterable[Node], source: Source, walker: FlowWalker) -> None:
    for node in nodes:
        syntax = node.type
        member = None
        if syntax in METHODS:
            declared.methods.append(node)
            member = _method(node, source, walker)
        elif syntax in FIELDS:
            declared.fields.append(node)
            member = _field(node, node.child_by_field_name("declarator"), source, walker)
        elif syntax == "enum_constant":
            member = _field(node, node, source, walker)
        elif syntax in _INITIALIZERS:
            body = node if syntax == "block" else node.named_children[-1]
            member = MemberOutline(_INITIALIZERS[syntax], "initializer", line_of(node), node, body, walker)
        elif syntax in TYPE_DECLARATIONS:
            declared.inner_types.append(node)
        if member:
            declared.direct_members.append(member)
            declared.members += (member,) if syntax in METHODS else _taken_apart(member, source)
            declared.inner_types += walker.local_types(member.body)


def _taken_apart(holder: MemberOutline, source: Source) -> list[MemberOutline]:
    """The methods of a constant's body, or of an anonymous class outside any method, are members of their own."""
    remainder = replace(holder, is_remainder=True)
    nodes = sorted(remainder.flow.inner_methods, key=attrgetter("start_byte"))
    methods = [replace(method, holder=holder) for node in nodes if (method := _method(node, source, holder.walker))]
    if not methods:
        return [holder]
    return [remainder, *methods] if holder.kind == "initializer" or _holds_logic(remainder.flow) else methods


def _holds_logic(flow: Flow) -> bool:
    return bool(flow.decisions or flow.logical_operators or flow.statements or flow.inner_bodies or flow.local_types)


def _method(node: Node, source: Source, walker: FlowWalker) -> MemberOutline | None:
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if name is None or body is None:
        return None
    kind = "method" if node.type == "method_declaration" else "constructor"
    return MemberOutline(source.text(name), kind, line_of(name), node, body, walker)


def _field(node: Node, declarator: Node | None, source: Source, walker: FlowWalker) -> MemberOutline | None:
    if declarator is None or not walker.holds_marker(node):
        return None
    name = declarator.child_by_field_name("name")
    if name is None or not _holds_logic(walker.walk(node)):
        return None
    return MemberOutline(source.text(name), "field", line_of(name), node, node, walker)
