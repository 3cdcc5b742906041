"""The members that leave a class, and what about them or the class itself rules a move out."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

from rehint.refactorings.annotations import QUALIFIES_A_TYPE
from rehint.refactorings.extract_class_effects import is_inert, is_named_logger, may_run_code_of_its_class
from rehint.refactorings.method_names import HOOKS
from rehint.refactorings.movability import READS_THE_STACK
from rehint.refactorings.outcome import Refusal
from rehint.semantics.classes import JavaType
from rehint.semantics.file import JavaFile
from rehint.semantics.mentions import WORDS, Role, mentions, role_of
from rehint.semantics.types import ClassType
from rehint.syntax.declarations import (
    Declaration,
    Function,
    TypeDeclaration,
    VariableDeclaration,
    annotation_name,
    is_static_member,
)
from rehint.syntax.node import Node

_SERIAL_FIELDS = ("serialVersionUID", "serialPersistentFields")
_FOR_TOOLS_ONLY = re.compile(
    r"Override|Suppress\w+|VisibleForTesting|CanIgnoreReturnValue|CheckReturnValue|Contract|Pure"
)
_ASKS_WHO_CALLS = re.compile(r"\b(?:lookup\s*\(\s*\)|doPrivileged\b)")


class Moving:
    """Methods and instance fields move or are refused. A static field that cannot move stays, and is shared."""

    def __init__(
        self, file: JavaFile, declaration: TypeDeclaration, methods: Collection[str], fields: Collection[str]
    ) -> None:
        self.file = file
        self.declaration = declaration
        self.host = file.names.class_of(declaration.body)
        self._check_host()
        members = declaration.body.members
        self.methods = [m for m in members if isinstance(m, Function) and not m.is_constructor and m.name in methods]
        if missing := {*methods} - {method.name for method in self.methods} or {*fields} - self.host.fields.keys():
            raise Refusal(f"{declaration.name} has no member {min(missing)}")
        for method in self.methods:
            self._check_method(method)
        self.fields: list[VariableDeclaration] = []
        for member in members:
            is_wanted = isinstance(member, VariableDeclaration) and any(name.text in fields for name in member.names)
            if isinstance(member, VariableDeclaration) and is_wanted and self._takes(member, fields):
                self.fields.append(member)
        self.types = list(self._types_of_their_own())

    @cached_property
    def members(self) -> list[Declaration]:
        return sorted([*self.fields, *self.methods, *self.types], key=lambda member: member.start)

    @cached_property
    def field_names(self) -> list[str]:
        return [name.text for field in self.fields for name in field.names]

    @cached_property
    def method_names(self) -> list[str]:
        return list(dict.fromkeys(method.name for method in self.methods))

    @cached_property
    def instance_fields(self) -> list[VariableDeclaration]:
        return [field for field in self.fields if not is_static_member(field)]

    @cached_property
    def sees_every_supertype(self) -> bool:
        return is_seen_whole(self.host)

    def holds(self, node: Node) -> bool:
        return node.tree is self.file.tree and any(member.holds(node) for member in self.members)

    def overloads(self, name: str) -> list[Function]:
        return [method for method in self.methods if method.name == name]

    def is_overridable(self, method: Function) -> bool:
        is_closed = "final" in self.declaration.modifiers or self.declaration.kind == "record_declaration"
        return not is_closed and method.modifiers.isdisjoint(("private", "static", "final"))

    def mentions_of(self, names: Collection[str]) -> list[Node]:
        words = list(mentions(self.file.tree, names))
        if skipped := next((word for word in words if word.kind not in WORDS), None):
            raise Refusal(f"line {skipped.line} has syntax in which rehint cannot follow names")
        return words

    def _check_host(self) -> None:
        host, name = self.host, self.declaration.name
        if host.is_local or host.top_level.declaration is None:
            raise Refusal(f"{name} is a local class, which a class in another file cannot see")
        if host.body.is_interface:
            raise Refusal(f"{name} is an interface, whose members are its contract")
        if not host.is_whole:
            raise Refusal("Lombok generates code from this class's members, which rehint cannot see")
        if any(around.declaration and around.declaration.is_deprecated for around in classes_out_from(host)):
            raise Refusal(f"{name} is deprecated")
        if any(isinstance(member, Function) and "native" in member.modifiers for member in host.body.members):
            raise Refusal(f"{name} has native methods, which may reach its members by name")
        is_serializable = "java.io.Serializable" in ancestor_names(host) and host.body.kind != "enum_body"
        if is_serializable and _SERIAL_FIELDS[0] not in host.fields:
            raise Refusal(f"{name} is serializable and has no serialVersionUID, so its stored objects would be lost")

    def _check_method(self, method: Function) -> None:
        label = f"{method.name}()"
        if method.body is None or method.name in HOOKS:
            raise Refusal(f"{label} has no body" if method.body is None else f"Java itself calls {label} by name")
        if "synchronized" in method.modifiers:
            raise Refusal(f"{label} is synchronized, and would lock another object")
        if method.is_deprecated:
            raise Refusal(f"{label} is deprecated")
        root = self.file.index.object
        if isinstance(root, ClassType) and method.name in root.declared.method_names:
            raise Refusal(f"every object has a method {label}, the new one too")
        if annotation := _meaningful_annotation(method):
            raise Refusal(f"{label} is annotated with @{annotation}, which may tie it to this class")
        is_private = "private" in method.modifiers
        if is_private and all(role_of(word) is Role.OTHER for word in self.mentions_of([method.name])):
            raise Refusal(f"nothing calls the private {label}, unless by reflection")
        if READS_THE_STACK.search(method.code) or _ASKS_WHO_CALLS.search(method.code):
            raise Refusal(f"{label} depends on which class it is called from")

    def _takes(self, field: VariableDeclaration, wanted: Collection[str]) -> bool:
        name = field.names[0].text
        if "private" not in field.modifiers:
            obstacle = f"the field {name} is not private, so other classes may use it"
        elif annotation := _meaningful_annotation(field):
            obstacle = f"the field {name} is annotated with @{annotation}, so a framework may read or set it"
        elif field.is_deprecated or name in _SERIAL_FIELDS or any(other.text not in wanted for other in field.names):
            obstacle = f"the field {name} is deprecated, or declared together with one that stays"
        elif not any(map(_gives_a_value, self.mentions_of([name]))):
            obstacle = f"nothing sets the field {name}, unless by reflection"
        elif any(isinstance(above, ClassType) and name in above.declared.fields for above in self.host.lineage()[1:]):
            obstacle = f"the field {name} hides one of a supertype"
        elif is_named_logger(field):
            return all(
                any(member.holds(word) for member in (field, *self.methods)) for word in self.mentions_of([name])
            )
        else:
            return not is_static_member(field) or self._starts_the_same_elsewhere(field)
        if is_static_member(field):
            return False
        raise Refusal(obstacle)

    def _starts_the_same_elsewhere(self, field: VariableDeclaration) -> bool:
        """The new class is initialised later than the old one, so nothing may be able to tell when that happens."""
        names = self.file.names
        values = [name.parent.field("value") for name in field.names]
        if not any(values):
            return "final" not in field.modifiers
        if not all(value and is_inert(names, value, self.fields) for value in values):
            return False
        if all(names.constants.may_be_constant_variable(self.host.fields[name.text]) for name in field.names):
            return True
        earlier = (m for m in self.host.body.members if m.start < field.start and m not in self.fields)
        return not any(may_run_code_of_its_class(names, member, self.fields) for member in earlier)

    def _types_of_their_own(self) -> Iterator[TypeDeclaration]:
        """Private types that only the moved code names, and whose values it does not hand out."""
        members: list[Declaration] = [*self.fields, *self.methods]

        def is_inside(word: Node) -> bool:
            return any(member.holds(word) for member in members)

        words = self.mentions_of([*self.field_names, *self.method_names])
        named_outside = {word.text for word in words if not is_inside(word)}
        signatures: list[Node] = [
            *(f.type for f in self.fields if any(name.text in named_outside for name in f.names)),
            *(
                part
                for method in self.methods
                if method.name in named_outside or "private" not in method.modifiers
                for part in method.children[:-1]
            ),
        ]
        for name, nested in self.host.member_types.items():
            is_plain = not nested.supertypes and not nested.annotations and not READS_THE_STACK.search(nested.code)
            if not (is_plain and {"private", "static"} <= self.file.names.class_of(nested.body).modifiers):
                continue
            uses = [word for word in self.mentions_of([name]) if not nested.holds(word)]
            is_qualified = any(self.file.tree.code[self.file.tree.code_before(use.start) - 1] == "." for use in uses)
            is_handed_out = any(signature.holds(use) for signature in signatures for use in uses)
            if uses and all(map(is_inside, uses)) and not (is_qualified or is_handed_out):
                yield nested


def classes_out_from(inner: JavaType) -> list[JavaType]:
    return [inner, *(classes_out_from(inner.outer) if inner.outer else ())]


def ancestor_names(declared: JavaType) -> set[str]:
    return {ancestor.declared.name for ancestor in declared.lineage() if isinstance(ancestor, ClassType)}


def is_seen_whole(declared: JavaType) -> bool:
    return all(isinstance(ancestor, ClassType) and ancestor.declared.is_whole for ancestor in declared.lineage())


def is_for_tools_only(annotation: Node) -> bool:
    name = annotation_name(annotation)
    return bool(_FOR_TOOLS_ONLY.fullmatch(name) or QUALIFIES_A_TYPE.fullmatch(name))


def _gives_a_value(word: Node) -> bool:
    if word.parent.kind == "variable_declarator" and role_of(word) is Role.OTHER:
        return word.parent.field("value") is not None
    target = (word.parent if role_of(word) is Role.SELECTED else word).with_parentheses()
    return target.parent.kind in ("assignment_expression", "update_expression") and target.parent.children[0] is target


def _meaningful_annotation(member: Declaration) -> str | None:
    is_private_and_static = {"private", "static"} <= member.modifiers
    names = (annotation_name(node) for node in member.annotations if not is_for_tools_only(node))
    return next((name for name in names if not (name == "SafeVarargs" and is_private_and_static)), None)
