"""Whether a statement can complete normally, and where its jumps lead, as the language specification says."""

from bisect import bisect_left
from dataclasses import dataclass

from tree_sitter import Node

from rehint.metrics.control import JUMPS, TRIES, is_default
from rehint.metrics.flow import BLOCKS, LOOPS, TYPE_DECLARATIONS
from rehint.metrics.source import Source

HOLDS_STATEMENTS = (*BLOCKS, "switch_block_statement_group", "labeled_statement", "if_statement", *LOOPS)


@dataclass(frozen=True, slots=True)
class Jump:
    position: int
    target: int  # where the statement or function that it leaves begins
    kind: str


class Jumps:
    """The jumps of one member."""

    def __init__(self, source: Source, member: Node) -> None:
        self._source = source
        self._jumps: list[Jump] = []
        self._broken: set[int] = set()  # where the statements that a `break` leaves begin
        pending: list[tuple[Node, str, dict[str, int]]] = [(member, "", {"return": member.start_byte})]
        while pending:
            node, holder, targets = pending.pop()
            kind = node.type
            if kind in JUMPS and kind != "throw_statement":
                self._note(node, targets)
            elif opened := self._targets_opened_by(node, holder):
                targets = targets | dict.fromkeys(opened, node.start_byte)
            pending += [
                (child, kind, targets)
                for child in reversed(node.named_children)
                if child.named_child_count or child.type in JUMPS
            ]
        self._positions = [jump.position for jump in self._jumps]

    def leaving(self, statement: Node) -> list[Jump]:
        first, last = (bisect_left(self._positions, edge) for edge in statement.byte_range)
        return [jump for jump in self._jumps[first:last] if jump.target < statement.start_byte]

    def can_complete(self, statement: Node) -> bool:
        # A statement completes if any of the statements that it may end with does.
        endings = [statement]
        while endings:
            last = self._endings(endings.pop())
            if last is None:
                return True
            endings += last
        return False

    def _endings(self, node: Node) -> list[Node] | None:
        """None if the statement completes whatever its parts do."""
        kind, parts = node.type, node.named_children
        if kind in JUMPS:
            return []
        if node.start_byte in self._broken or not parts:
            return None
        if kind in (*BLOCKS, "labeled_statement", "synchronized_statement", "catch_clause"):
            return parts[-1:]
        if kind == "if_statement":
            return parts[1:] if len(parts) == 3 else None
        if kind in LOOPS and kind != "enhanced_for_statement":
            condition = node.child_by_field_name("condition")
            return [] if not condition or self._source.text(condition).strip("() \n\t") == "true" else None
        if kind in TRIES:
            if parts[-1].type == "finally_clause" and not self.can_complete(parts[-1].children[-1]):
                return []
            return [part for part in parts if part.type in ("block", "catch_clause")]
        return self._switch_endings(parts[-1].named_children) if kind == "switch_expression" else None

    def _switch_endings(self, groups: list[Node]) -> list[Node] | None:
        labels = [part for group in groups for part in group.named_children if part.type == "switch_label"]
        has_pattern = any(part.type == "pattern" for label in labels for part in label.named_children)
        if not (has_pattern or any(is_default(self._source, label) for label in labels)):
            return None
        return [group.named_children[-1] for group in groups if group.type == "switch_rule" or group == groups[-1]]

    def _targets_opened_by(self, node: Node, holder: str) -> tuple[str, ...]:
        kind = node.type
        if kind in LOOPS:
            return ("break", "continue")
        if kind == "switch_expression":
            return ("break",) if holder in HOLDS_STATEMENTS else ("yield",)
        if kind == "labeled_statement":
            return (f":{self._source.text(node.children[0])}",)
        return ("return",) if kind in ("lambda_expression", "method_declaration", *TYPE_DECLARATIONS) else ()

    def _note(self, jump: Node, targets: dict[str, int]) -> None:
        kind = jump.type.removesuffix("_statement")
        labelled = kind in ("break", "continue") and jump.named_child_count
        target = targets.get(f":{self._source.text(jump.named_children[0])}" if labelled else kind, -1)
        self._jumps.append(Jump(jump.start_byte, target, kind))
        if kind == "break":
            self._broken.add(target)
