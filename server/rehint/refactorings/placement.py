"""Where in its class a new method goes."""

from rehint.edits.change import Edit
from rehint.syntax.declarations import Function, TypeBody, TypeDeclaration
from rehint.syntax.node import Node


def insertion(body: TypeBody, host: Node, predecessor: Node, text: str) -> Edit:
    """After `predecessor`, but never among fields, constructors or the overloads of `host`."""
    tree, previous = body.tree, _last_of_its_group(body, host, predecessor)
    at = previous.end
    if previous.kind == "enum_constant":
        if (declarations := body.child("enum_body_declarations")) is None:
            at = tree.code_before(body.end - 1)
            return Edit(at, at, ";" + text)
        at = declarations.start + 1
    line_end = tree.end_of_line(tree.line_of(at))
    comments = tree.comments_between(at, tree.code_after(at))
    if not tree.code[at:line_end].strip() and all(end <= line_end or start > line_end for start, end in comments):
        at = line_end
    return Edit(at, at, text)


def _last_of_its_group(body: TypeBody, host: Node, previous: Node) -> Node:
    members = body.members
    for member in members[members.index(previous) + 1 :]:
        is_method = isinstance(member, Function) and not member.is_constructor
        is_overload = isinstance(member, Function) and isinstance(host, Function) and member.name == host.name
        starts_a_group = is_method or isinstance(member, TypeDeclaration) or previous.kind == "method_declaration"
        if starts_a_group and not is_overload:
            break
        previous = member
    return previous
