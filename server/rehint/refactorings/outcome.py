"""What comes of a refactoring. Its result is read again before anyone sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rehint.edits.change import Edit, applied, moved_by
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local, may_name_a_variable
from rehint.syntax.declarations import Function, member_holding
from rehint.syntax.node import Node

LOST_COMMENT = "a comment would lose its place"


class Refusal(Exception):  # noqa: N818 (no error: it is an answer)
    """Why the refactoring cannot be made safely, in words for a Java developer."""


@dataclass(frozen=True, slots=True)
class Refactored:
    file: JavaFile  # as it is afterwards
    edits: list[Edit]
    new_files: dict[str, str] = field(default_factory=dict)


def reread(file: JavaFile, edits: list[Edit]) -> Refactored:
    edited = file.with_text(applied(file.tree.text, edits))
    if edited.tree.flaw:
        raise Refusal("the edited code would not parse")
    return Refactored(edited, edits)


def verified(file: JavaFile, edits: list[Edit], hosts: Sequence[Node], *new_methods: str) -> Refactored:
    """No name in the hosts, or in the new methods beside them, may have lost its variable or found another.

    Nor may a comment be gone.
    """
    result = reread(file, edits)
    members = [member_at(result.file, moved_by(edits, host.start)) for host in hosts]
    siblings = member_holding(members[0])[0].members
    members += [node for node in siblings if isinstance(node, Function) and node.name in new_methods]
    at_stake = {local.name for host in hosts for local in file.names.locals_of(host).variables}
    if strayed := _unbound(result.file, members, at_stake) ^ _unbound(file, hosts, at_stake):
        raise Refusal(f"the name {min(strayed)} would mean something else afterwards")
    if _comments_in(hosts) - _comments_in(members):
        raise Refusal(LOST_COMMENT)
    return result


def member_at(file: JavaFile, start: int) -> Node:
    return member_holding(file.tree.node_at(start, start + 1))[1]


def _comments_in(members: Iterable[Node]) -> set[str]:
    return {text for member in members for text in member.tree.comment_texts(member.start, member.end)}


def _unbound(file: JavaFile, members: Iterable[Node], names: set[str]) -> set[str]:
    """Those of the names that some use does not take from its own member."""
    unbound = set()
    for member in members:
        for node in member.walk():
            if node.kind == "identifier" and node.text in names and may_name_a_variable(node):
                variable = file.names.variable(node.text, node)
                if not (isinstance(variable, Local) and _belongs_to(variable, member)):
                    unbound.add(node.text)
    return unbound


def _belongs_to(local: Local, member: Node) -> bool:
    return member.holds(local.node) or member.kind == "compact_constructor_declaration"
