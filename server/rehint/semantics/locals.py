"""The variables and classes that a member declares inside itself, and where each is in scope."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rehint.syntax.declarations import Declaration, Function, TypeBody, TypeDeclaration, VariableDeclaration
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, If, Jump, Loop, Try, end_of_scope

CanComplete = Callable[[Node], bool]
_PATTERNS = ("type_pattern", "record_pattern_component", "instanceof_expression")
_HOLDS_ONLY_VALUES = frozenset({"argument_list", "binary_expression", "assignment_expression", "array_access"})
_NAMES_NO_VARIABLE = frozenset(
    """labeled_statement break_statement continue_statement scoped_identifier inferred_parameters
    marker_annotation annotation record_pattern type_pattern record_pattern_component""".split()
)


@dataclass(frozen=True, slots=True, eq=False)
class Local:
    """A local variable, a parameter or a pattern variable."""

    node: Node  # its name, where it is declared
    declaration: Node  # what gives its type: a declaration, a loop, an `instanceof` or a lambda

    @property
    def name(self) -> str:
        return self.node.text

    @property
    def is_pattern(self) -> bool:
        return self.declaration.kind in _PATTERNS

    @property
    def is_declared_by_statement(self) -> bool:
        return self.declaration.kind == "local_variable_declaration"

    @property
    def is_final(self) -> bool:
        return isinstance(self.declaration, Declaration) and "final" in self.declaration.modifiers

    @property
    def initializer(self) -> Node | None:
        return self.node.parent.field("value") if self.node.parent.kind in ("variable_declarator", "resource") else None

    @property
    def written_type(self) -> Node | None:
        return written_type_of(self.declaration)


class Locals:
    """Of one member, but not of the members of classes inside it."""

    def __init__(self, member: Node, can_complete: CanComplete) -> None:
        self._can_complete = can_complete
        self.variables: list[Local] = []
        self.classes: list[TypeDeclaration] = []
        if isinstance(member, Function) and member.kind.startswith("compact"):
            self.variables += (local for component in member.parameters for local in _declared_by(component))
        pending = [] if isinstance(member, TypeDeclaration) else member.children[::-1]
        while pending:
            node = pending.pop()
            if isinstance(node, TypeDeclaration):
                self.classes.append(node)
            elif not isinstance(node, TypeBody) and node.children:
                self.variables += _declared_by(node)
                pending += reversed(node.children)
        self.by_name: dict[str, list[Local]] = defaultdict(list)
        for local in sorted(self.variables, key=_start):
            self.by_name[local.name].append(local)

    def variable(self, name: str, use: Node) -> Local | None:
        """Java lets no local shadow another, so at most one is in scope."""
        namesakes = self.by_name.get(name, ())
        for index in range(bisect_right(namesakes, use.start, key=_start) - 1, -1, -1):  # most likely the nearest
            if self._is_in_scope(namesakes[index], use):
                return namesakes[index]
        return None

    def _is_in_scope(self, local: Local, use: Node) -> bool:
        declaration = local.declaration
        holder = declaration.parent
        if local.is_pattern:
            return any(start <= use.start < end for start, end in self._pattern_scope(declaration, use))
        if isinstance(declaration, Loop | Function):
            return declaration.children[-1].holds(use) and declaration.body is not None
        if local.is_declared_by_statement:
            return local.node.start <= use.start < end_of_scope(declaration)
        if isinstance(holder.parent, Try) and declaration.kind == "resource":
            return local.node.start <= use.start < holder.parent.body.end
        return (holder.parent if holder.kind == "formal_parameters" else holder).holds(use)

    def _pattern_scope(self, node: Node, use: Node) -> Iterator[tuple[int, int]]:
        """Wherever the pattern has surely matched."""
        while node.kind not in ("instanceof_expression", "switch_label"):
            node = node.parent
        if node.kind == "switch_label":
            yield node.start, node.parent.end
            return
        matched_when = True
        while True:
            parent = node.parent
            if parent.kind == "unary_expression":
                matched_when = not matched_when
            elif parent.kind == "binary_expression" and parent.operator == ("&&" if matched_when else "||"):
                yield node.end, parent.end
            elif parent.kind != "parenthesized_expression":
                break
            node = parent
        if parent.kind == "guard" and matched_when:
            yield parent.end, parent.parent.parent.end
        elif parent.field("condition") is node:
            yield from self._governed_by(parent, matched_when, use)

    def _governed_by(self, owner: Node, outcome: bool, use: Node) -> Iterator[tuple[int, int]]:
        """The code that only runs if the condition of `owner` had that outcome."""
        statement = owner
        while statement.parent.kind == "labeled_statement":
            statement = statement.parent
        is_later = isinstance(statement.parent, Block) and statement.end <= use.start < statement.parent.end
        if isinstance(owner, Loop):
            if outcome:
                yield owner.part("condition").end, owner.end
            elif is_later and not any(_breaks_out(node, owner) for node in owner.walk()):
                yield use.start, use.end
            return
        branches = [owner.field("consequence"), owner.field("alternative")]
        taken, other = branches if outcome else branches[::-1]
        if taken:
            yield taken.start, taken.end
        if is_later and isinstance(owner, If) and other and not self._can_complete(other):
            yield use.start, use.end


def _start(local: Local) -> int:
    return local.node.start


def written_type_of(declaration: Node) -> Node | None:
    """None for a lambda's bare parameter."""
    if isinstance(declaration, VariableDeclaration):
        return declaration.type
    return declaration.field("right" if declaration.kind == "instanceof_expression" else "type")


def may_name_a_variable(node: Node) -> bool:
    """Whether this word stands where an expression may, and declares nothing."""
    parent = node.parent
    if node.kind == "type_identifier":  # the grammar takes `(a) - b` for a cast, and `a.b::c` for a type's method
        while parent.kind == "scoped_type_identifier" and parent.children[0] is node:
            node, parent = parent, parent.parent
        return parent.children[0] is node and (parent.kind == "method_reference" or is_false_cast(parent))
    if node.kind != "identifier" or parent.kind in _NAMES_NO_VARIABLE:
        return False
    if parent.kind in ("field_access", "method_reference"):
        return parent.children[0] is node
    return parent.kind in _HOLDS_ONLY_VALUES or all(
        parent.field(role) is not node for role in ("name", "key", "parameters")
    )


def is_false_cast(node: Node) -> bool:
    """Only a primitive type can be cast to before `+` or `-`."""
    if node.kind != "cast_expression" or not node.children[0].kind.endswith("type_identifier"):
        return False
    return node.children[-1].code[0] in "+-"


def _breaks_out(node: Node, loop: Loop) -> bool:
    return isinstance(node, Jump) and node.keyword == "break" and node.target.holds(loop)


def _declared_by(node: Node) -> list[Local]:
    if isinstance(node, VariableDeclaration):
        names = node.names
    elif isinstance(node, Function):
        names = [parameter for parameter in node.parameters if parameter.kind == "identifier"]
    elif node.kind in ("enhanced_for_statement", "instanceof_expression"):
        names = node.fields("name")
    else:
        return []
    return [Local(name, node) for name in names if name.text != "_"]
