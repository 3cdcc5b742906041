"""Where the old object creates the new one, so that every field has its value whenever it had it before."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rehint.refactorings.extract_class_effects import initialisers_of, is_inert, may_reach_the_object
from rehint.refactorings.extract_class_members import Moving, ancestor_names, is_for_tools_only
from rehint.refactorings.outcome import Refusal
from rehint.semantics.classes import OBJECT, Field, JavaType
from rehint.semantics.locals import Local
from rehint.semantics.types import ClassType, Primitive, unboxed
from rehint.syntax.declarations import Function, VariableDeclaration, annotation_name, is_static_member
from rehint.syntax.node import Node
from rehint.syntax.statements import is_constructor_call

# These make a class a component of an application, and give its plain fields no meaning.
_ROLES = re.compile(
    r"Component|Service|Repository|(?:Rest)?Controller|RequestMapping|Aspect|Singleton|Named|(?:Not)?ThreadSafe|Immutable"
    r"|NullMarked|\w+ByDefault|Internal|Beta|Experimental|Restricted|API|Public|Private|Evolving|Stable|Unstable\w*"
)
_CALL_NOTHING_BACK = re.compile(
    r"java\.lang\.Thread|java\.util\.Abstract\w+|java\.io\.(?:Filter)?(?:InputStream|OutputStream|Reader|Writer)"
)
_COPIED_BY_FIELD = {"java.io.Serializable": "serializable", "java.lang.Cloneable": "cloneable"}
_NARROW = tuple(map(Primitive, ("byte", "short", "char")))


@dataclass(frozen=True, slots=True)
class Site:
    """In one constructor."""

    after: Node  # the statement that the creation follows, or replaces if it is one of the assignments
    assignments: list[Node]  # statements that become arguments
    arguments: list[Node | str]


class Creation:
    def __init__(self, moving: Moving, handed: Mapping[str, VariableDeclaration]) -> None:
        self._moving = moving
        self._names = moving.file.names
        self._handed = sorted(handed.values(), key=lambda field: field.start)
        self._moved = [name.text for field in moving.instance_fields for name in field.names]
        self._check_class()
        members = moving.host.body.members
        constructors = [member for member in members if isinstance(member, Function) and member.is_constructor]
        self._roots = [c for c in constructors if not any(map(_calls_this, c.part("body").children))]
        self._given = self._given_by_constructors()
        self.parameters = [*self._handed, *self._given]
        self.follows: VariableDeclaration | None = None  # the new field; otherwise it takes the first moved one's place
        if self._handed and not any(field.start > self._handed[-1].start for field in moving.instance_fields[:1]):
            self.follows = self._handed[-1]
        is_late = bool(self._given) or any(not initialisers_of(field) for field in self._handed)
        self.sites = [self._site(constructor) for constructor in self._roots] if is_late else []
        if is_late and not self.sites:
            raise Refusal("its fields get their values in an initializer block")
        self._check_initialisers(moving.declaration.end if is_late else (self.follows or moving.instance_fields[0]).end)

    def takes_over(self, word: Node) -> bool:
        """Whether it is the target of an assignment that the new constructor makes."""
        return any(made.children[0].children[0].holds(word) for site in self.sites for made in site.assignments)

    def _check_class(self) -> None:
        host, declaration = self._moving.host, self._moving.declaration
        name = declaration.name
        if declaration.kind != "class_declaration":
            raise Refusal(f"{name} is an enum or a record, from which only methods without state can move")
        if not self._moving.sees_every_supertype:
            raise Refusal(
                f"rehint cannot see a supertype of {name}, which may serialize it or call it while it is built"
            )
        check_not_copied(host)
        fields = [member for member in host.body.members if isinstance(member, VariableDeclaration)]
        if any("transient" in field.modifiers for field in fields):
            raise Refusal(f"{name} has transient fields, so its other fields are stored somewhere by name")
        for annotation in declaration.annotations:
            if not (is_for_tools_only(annotation) or _ROLES.fullmatch(annotation_name(annotation))):
                raise Refusal(f"{name} is annotated with @{annotation_name(annotation)}, which may use its fields")
        for node in (annotation for field in fields for annotation in field.annotations):
            if re.match("Json|JSON|Xml|XStream|Serialized|Expose|Column|Id$|Transient", annotation_name(node)):
                raise Refusal(f"@{annotation_name(node)} shows that the fields of {name} are stored by name")
        for ancestor in host.lineage()[1:]:
            if isinstance(ancestor, ClassType) and _may_call_back(ancestor.declared):
                raise Refusal(f"the constructor of {ancestor.declared.name} may call {name} before its fields are set")

    def _given_by_constructors(self) -> list[VariableDeclaration]:
        """The moved fields whose first value becomes an argument, in the order in which they get it."""
        given: dict[VariableDeclaration, int] = {}
        for field in self._moving.instance_fields:
            assignments = [self._assignments(root, field.names[0].text) for root in self._roots]
            is_blank = any(name.parent.field("value") is None for name in field.names)
            if is_blank and len(field.names) == 1 and assignments and all(len(own) == 1 for own in assignments):
                given[field] = assignments[0][0].start
            elif is_blank and "final" in field.modifiers:
                raise Refusal(
                    f"the final field {field.names[0].text} is not set by one plain statement in each constructor"
                )
        return sorted(given, key=given.__getitem__)

    def _assignments(self, constructor: Function, name: str) -> list[Node]:
        statements = constructor.part("body").children
        return [s for s in statements if s.kind == "expression_statement" and self._assigns(s.children[0], name)]

    def _assigns(self, node: Node, name: str) -> bool:
        if node.kind != "assignment_expression" or node.operator != "=":
            return False
        target = node.children[0]
        if target.kind == "field_access":
            return target.children[0].kind == "this" and target.children[-1].text == name
        return target.text == name and isinstance(self._names.variable(name, target), Field)

    def _site(self, constructor: Function) -> Site:
        statements = constructor.part("body").children
        assignments = [self._assignments(constructor, field.names[0].text)[0] for field in self._given]
        awaited = list(assignments)
        for field in (field for field in self._handed if not initialisers_of(field)):
            name = field.names[0].text
            setting = [s for s in statements if any(self._assigns(node, name) for node in s.walk())]
            if not setting or setting[-1] in assignments:
                raise Refusal(f"the field {name} does not get its value from a statement of its own")
            awaited.append(setting[-1])
        last = max(awaited, key=lambda statement: statement.start)
        earlier = statements[: statements.index(last) + 1]
        for statement in earlier:
            code = _value_of(statement) if statement in assignments else statement
            leaves = statement not in assignments and any(node.kind == "return_statement" for node in code.walk())
            is_early = is_constructor_call(statement) and statement is not statements[0]
            if leaves or is_early or may_reach_the_object(self._names, code, self._moved):
                raise Refusal(f"line {statement.line} may use the members before the new object could exist")
        values = list(map(_value_of, assignments))
        self._check_order(constructor, assignments, earlier)
        return Site(last, assignments, [*(self._handed_over(field, constructor) for field in self._handed), *values])

    def _check_order(self, constructor: Function, assignments: Sequence[Node], earlier: Sequence[Node]) -> None:
        """As arguments, the values are worked out later than they were."""
        timely = [s for s in assignments if not self._is_steady(constructor, _value_of(s))]
        since = earlier[earlier.index(timely[0]) :] if timely else []
        if timely != [statement for statement in since if statement not in assignments or statement in timely]:
            raise Refusal(f"the value at line {timely[0].line} would be worked out in another order")
        for field, statement in zip(self._given, assignments, strict=True):
            declared, value = self._names.type_declared(field.names[0]), _value_of(statement)
            if unboxed(declared) in _NARROW and unboxed(self._moving.file.types.of(value)) != unboxed(declared):
                raise Refusal(f"the value at line {value.line} would need a cast as an argument")

    def _is_steady(self, constructor: Function, value: Node) -> bool:
        local = self._names.variable(value.text, value) if value.kind == "identifier" else None
        if not isinstance(local, Local):
            return is_inert(self._names, value)
        flow = self._moving.file.flow_of(constructor)
        return not flow.effects(constructor.part("body")).written & flow.bit_of[local]

    def _handed_over(self, field: VariableDeclaration, constructor: Function) -> str:
        name = field.names[0].text
        values = list(map(_value_of, self._assignments(constructor, name)))
        is_parameter = any(value.text == name and self._is_steady(constructor, value) for value in values)
        is_hidden = name in self._names.locals_of(constructor).by_name
        return f"this.{name}" if is_hidden and not is_parameter else name

    def _check_initialisers(self, created_at: int) -> None:
        """The moved ones all run when the new object is created."""
        moving, names = self._moving, self._names
        moved, handed = moving.instance_fields, [field.names[0].text for field in self._handed]
        staying = [m for m in moving.host.body.members if not is_static_member(m) and m not in moved]
        horizon = max(created_at, *(field.end for field in moved), 0)
        for code in (code for member in staying if member.start < horizon for code in initialisers_of(member)):
            if may_reach_the_object(names, code, self._moved):
                raise Refusal(f"line {code.line} may use the members while they are being initialised")
        for field in moved:
            for value in (value for value in initialisers_of(field) if not is_inert(names, value, moved)):
                start, end = sorted((field.end, created_at))
                passed = (code for member in staying if start < member.end <= end for code in initialisers_of(member))
                may_throw = any(root.throws for root in self._roots)
                if self.sites or may_throw or not all(is_inert(names, code) for code in passed):
                    raise Refusal(f"the field {field.names[0].text} would be initialised in another order")
                if self.parameters and may_reach_the_object(names, value, handed):
                    raise Refusal(f"the field {field.names[0].text} is initialised from a field that stays")


def check_not_copied(declared: JavaType) -> None:
    for interface in ancestor_names(declared) & _COPIED_BY_FIELD.keys():
        raise Refusal(f"{declared.name} is {_COPIED_BY_FIELD[interface]}, and moving fields would change its copies")


def _may_call_back(ancestor: JavaType) -> bool:
    if ancestor.body.is_interface or ancestor.name == OBJECT or _CALL_NOTHING_BACK.fullmatch(ancestor.name):
        return False
    members = [member for member in ancestor.body.members if not is_static_member(member)]
    bodies = [
        member.part("body") for member in members if member.kind == "constructor_declaration" and member.field("body")
    ]
    code = [*bodies, *(value for member in members for value in initialisers_of(member))]
    return ancestor.names.is_stub or any(may_reach_the_object(ancestor.names, node) for node in code)


def _calls_this(statement: Node) -> bool:
    return is_constructor_call(statement) and re.match(r"(?:<[^(]*>\s*)?this\b", statement.code) is not None


def _value_of(assignment: Node) -> Node:
    return assignment.children[0].children[-1]
