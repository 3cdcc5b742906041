"""Typed nodes for statements, and where their jumps lead."""

from functools import cached_property

from rehint.syntax.declarations import Function, TypeBody
from rehint.syntax.node import Node


class Block(Node, kinds="block constructor_body switch_block_statement_group"):
    """Statements in a row. Those after a `case ...:` are one too."""

    __slots__ = ()

    @property
    def statements(self) -> list[Node]:
        return [node for node in self.children if node.kind != "switch_label"]

    @property
    def has_braces(self) -> bool:
        return self.kind != "switch_block_statement_group"


class If(Node, kinds="if_statement"):
    """A branch that is absent or only `;` is None."""

    __slots__ = ()

    @property
    def condition(self) -> Node:
        return self.children[0]

    @property
    def then(self) -> Node | None:
        return self.field("consequence")

    @property
    def otherwise(self) -> Node | None:
        return self.field("alternative")


class Loop(Node, kinds="for_statement enhanced_for_statement while_statement do_statement"):
    __slots__ = ()

    @property
    def condition(self) -> Node | None:
        return self.field("condition")

    @property
    def body(self) -> Node | None:
        return self.field("body")


class Switch(Node, kinds="switch_expression"):
    __slots__ = ()

    @property
    def arms(self) -> list[Node]:
        return self.children[-1].children

    @property
    def labels(self) -> list[Node]:
        return [node for arm in self.arms for node in arm.children if node.kind == "switch_label"]

    @property
    def is_statement(self) -> bool:
        if self.parent.kind == "expression_statement":  # a statement with a stray `;`, or the value of an arm
            return self.parent.parent.kind != "switch_rule"
        return isinstance(self.parent, Block) or self.parent.kind == "labeled_statement" or is_bare_body(self)

    @property
    def covers_every_value(self) -> bool:
        """As far as the compiler insists on it."""
        if not self.is_statement:
            return True
        labels = self.labels
        return any(label.child("pattern", "null_literal") or label.code == "default" for label in labels)


class Try(Node, kinds="try_statement try_with_resources_statement"):
    __slots__ = ()

    @property
    def resources(self) -> list[Node]:
        return self.items("resource_specification")

    @property
    def body(self) -> Node:
        return self.part("body")

    @property
    def catches(self) -> list["Catch"]:
        return self.children_of(Catch)

    @property
    def finally_block(self) -> Node | None:
        return next(iter(self.items("finally_clause")), None)


class Catch(Node, kinds="catch_clause"):
    __slots__ = ()

    @property
    def parameter(self) -> Node:
        return self.children[0]

    @property
    def types(self) -> list[Node]:
        return self.parameter.items("catch_type")

    @property
    def body(self) -> Node:
        return self.children[-1]


class Jump(Node, kinds="return_statement break_statement continue_statement yield_statement"):
    __slots__ = ("__dict__",)

    @cached_property
    def keyword(self) -> str:
        return self.kind.removesuffix("_statement")

    @property
    def value(self) -> Node | None:
        return self.children[0] if self.children and self.keyword in ("return", "yield") else None

    @cached_property
    def target(self) -> Node:
        """The function or statement that it leaves, or the loop that it continues."""
        keyword = self.keyword
        label = self.children[0].text if self.children and keyword in ("break", "continue") else None
        for node in self.ancestors():
            if isinstance(node, Function | TypeBody):
                return node
            if label is None and _takes(node, keyword):
                return node
            if node.kind == "labeled_statement" and node.children[0].text == label:
                while node.kind == "labeled_statement":
                    node = node.children[-1]
                return node
        return self.tree.root

    @cached_property
    def exit(self) -> "Exit":
        return self.keyword, self.target


Exit = tuple[str, Node]


def _takes(node: Node, keyword: str) -> bool:
    if isinstance(node, Switch):
        return keyword == ("break" if node.is_statement else "yield")
    return isinstance(node, Loop) and keyword in ("break", "continue")


def is_bare_body(node: Node) -> bool:
    """Whether it is a branch or a loop's body, with no block around it."""
    parent = node.parent
    if isinstance(parent, If):
        return node is not parent.condition
    return isinstance(parent, Loop) and node is parent.body


def statements_in(body: Node | None) -> list[Node]:
    return body.statements if isinstance(body, Block) else [body] if body else []


def following(statement: Node) -> Node | None:
    siblings = statement.parent.children if isinstance(statement.parent, Block) else [statement]
    index = siblings.index(statement) + 1
    return siblings[index] if index < len(siblings) else None


def end_of_scope(statement: Node) -> int:
    """Of what is declared there. After a `case ...:` that reaches to the end of the switch."""
    holder = statement.parent
    return (holder.parent if isinstance(holder, Block) and not holder.has_braces else holder).end


def has_stray_semicolon(statement: Node) -> bool:
    """After it. That is an empty statement, which the tree leaves out, and which must be reachable like any other."""
    tree = statement.tree
    return tree.code.startswith(";", tree.code_after(statement.end))


def exits_after(statement: Node) -> set[Exit]:
    """The jumps that do just what completing this statement does: a `continue` at the end of a loop's body, say."""
    return _way_on(statement)[0]


def next_to_run(statement: Node) -> Node | None:
    """The first statement that does anything once this one has completed, if that is always the same."""
    return _way_on(statement)[1]


def _way_on(statement: Node) -> tuple[set[Exit], Node | None]:
    exits: set[Exit] = set()
    node = statement
    while True:
        parent = node.parent
        if later := following(node) or _fallen_into(node):
            if not isinstance(later, Jump) or later.value:
                return exits, later
            exits.add(later.exit)
            if later.keyword != "break":
                return exits, None
            parent = later.target
        elif isinstance(parent, Loop):
            return exits | {("continue", parent)}, None
        elif isinstance(parent, Function):
            return exits | {("return", parent)}, None
        elif parent.kind in ("finally_clause", "static_initializer") or isinstance(parent, TypeBody):
            return exits, None
        if isinstance(parent, Switch) and not parent.is_statement:
            return exits, None
        exits.add(("break", parent))
        node = parent


def _fallen_into(arm: Node) -> Node | None:
    if arm.kind != "switch_block_statement_group":
        return None
    arms = arm.parent.children
    return next((node for later in arms[arms.index(arm) + 1 :] for node in statements_in(later)), None)


def is_constructor_call(node: Node) -> bool:
    """`this(...)` or `super(...)`. After other statements, the grammar only takes it for a method call."""
    call = node.children[0] if node.kind == "expression_statement" else node
    if call.kind == "method_invocation":
        return call.part("name").text in ("this", "super")
    return call.kind == "explicit_constructor_invocation"
