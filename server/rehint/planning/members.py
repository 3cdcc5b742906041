"""Finds the syntax of a member that was measured."""

from pathlib import Path

from rehint.metrics.records import Member
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import Declaration, TypeBody, TypeDeclaration, VariableDeclaration
from rehint.syntax.node import Node
from rehint.syntax.text import readable


def node_of(file: JavaFile, member: Member) -> Node | None:
    tree = file.tree
    start, end = tree.start_of_line(member.line), tree.end_of_line(member.line)
    pending: list[Node] = [tree.root]
    while pending:
        node = pending.pop()
        is_member = isinstance(node.parent, TypeBody) or node.parent.kind == "enum_body_declarations"
        if is_member and node.parent is not node and node.last_line == member.end_line and _is_named(node, member):
            return node
        pending += (child for child in reversed(node.children) if child.start <= end and start < child.end)
    return None


def name_of(member: Node) -> str:
    """As the metrics have it."""
    if isinstance(member, VariableDeclaration):
        return member.names[0].text
    name = member.name if isinstance(member, Declaration) else ""
    return name or ("<initializer>" if member.kind == "block" else "<static initializer>")


def class_name_of(file: JavaFile, node: Node) -> str:
    """As the metrics have it: `Outer.Inner`, or the file's name for a compact file."""
    names = [above.name for above in node.ancestors() if isinstance(above, TypeDeclaration)]
    return ".".join(reversed(names)) or Path(file.location).stem


def _is_named(node: Node, member: Member) -> bool:
    is_code = isinstance(node, Declaration) or node.kind == "block"
    return is_code and not isinstance(node, TypeDeclaration) and readable(name_of(node)) == member.name
