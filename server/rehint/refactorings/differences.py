"""Compares copies of code node by node: which variables stand for which, and which values differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rehint.refactorings.fixed_values import is_fixed, is_signed_number
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import Selection
from rehint.semantics.dataflow import MemberFlow
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local
from rehint.syntax.declarations import member_holding
from rehint.syntax.node import Node


@dataclass(slots=True)
class Differences:
    counterparts: dict[Local, Local] = field(default_factory=dict)  # from the first copy's variables to the other's
    values: dict[Node, Node] = field(default_factory=dict)  # literals and final fields that are not the same


def differences(file: JavaFile, first: Selection, other: Selection) -> Differences:
    noted = Differences()
    flows = [file.flow_of(member_holding(selection.first)[1]) for selection in (first, other)]
    for one, another in _pairs(file, first.statements, other.statements):
        local, counterpart = _local_at(flows[0], one), _local_at(flows[1], another)
        if local and counterpart:
            if noted.counterparts.setdefault(local, counterpart) is not counterpart:
                raise _unlike(one, another)
        elif local or counterpart:
            raise _unlike(one, another)
        elif _spelling(one) != _spelling(another):
            if not (is_fixed(file, one) and is_fixed(file, another)):
                raise _unlike(one, another)
            noted.values[one] = another
    if len(set(noted.counterparts.values())) < len(noted.counterparts):
        raise Refusal("one copy uses a variable where the other uses two")
    return noted


def _pairs(file: JavaFile, first: Sequence[Node], other: Sequence[Node]) -> Iterator[tuple[Node, Node]]:
    """Of words and values. All else must be the same."""
    if len(first) != len(other):
        raise Refusal("the copies have different statements")
    pending = list(zip(reversed(first), reversed(other), strict=True))
    while pending:
        one, another = pending.pop()
        if _is_atom(file, one) and _is_atom(file, another):
            yield one, another
        elif one.kind == another.kind and _tokens(one) == _tokens(another):
            pending += zip(reversed(one.children), reversed(another.children), strict=True)
        else:
            raise _unlike(one, another)


def _is_atom(file: JavaFile, node: Node) -> bool:
    if node.kind == "field_access":
        owner = node.children[0]
        return owner.kind == "identifier" and file.names.variable(owner.text, owner) is None
    return not node.children or node.kind == "string_literal" or is_signed_number(node)


def _spelling(atom: Node) -> str:
    return atom.text if atom.kind.endswith("literal") else "".join(atom.plain_text.split())


def _tokens(node: Node) -> list[str]:
    """The code between its children."""
    edges = [node.start, *(edge for child in node.children for edge in (child.start, child.end)), node.end]
    return ["".join(node.tree.code[start:end].split()) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _local_at(flow: MemberFlow, node: Node) -> Local | None:
    return flow.among(flow.bit_at[node])[0] if node in flow.bit_at else None


def _unlike(one: Node, another: Node) -> Refusal:
    return Refusal(f"lines {one.line} and {another.line} differ in more than a value that could be passed")
