"""The one resolver of names: what a word in one file stands for."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING

from rehint.semantics.classes import Field, JavaType, is_accessible, lineage
from rehint.semantics.constants import Constants
from rehint.semantics.control import ControlGraph
from rehint.semantics.imports import Imports
from rehint.semantics.locals import Local, Locals, written_type_of
from rehint.semantics.types import (
    UNKNOWN,
    ClassType,
    LibraryType,
    Primitive,
    Type,
    TypeVariable,
    Wildcard,
    array_of,
)
from rehint.syntax.declarations import (
    ANNOTATIONS,
    Declaration,
    TypeBody,
    TypeDeclaration,
    extra_dimensions,
    member_holding,
)
from rehint.syntax.node import Node
from rehint.syntax.statements import Block
from rehint.syntax.tree import SourceTree

if TYPE_CHECKING:
    from rehint.semantics.index import Index

_PRIMITIVES = ("integral_type", "floating_point_type", "boolean_type", "void_type")


class FileNames:
    def __init__(self, location: str, tree: SourceTree, index: "Index", *, is_stub: bool = False) -> None:
        self.location = location
        self.tree = tree
        self.index = index
        self.is_stub = is_stub  # its constants have lost their values
        self.imports = Imports(tree)
        self.package = self.imports.package
        self.constants = Constants(self)
        self._classes: dict[Node, JavaType] = {}
        self._variables: dict[tuple[str, Node], Local | Field | None] = {}
        self._locals: dict[Node, Locals] = {}
        self._imported: dict[str, Type] = {}

    @cached_property
    def imported_roots(self) -> set[str]:
        return {node.name.partition(".")[0] for node in self.imports.all}

    @cached_property
    def source_root(self) -> tuple[str, ...]:
        return PurePath(self.location).parts[: -2 - self.package.count(".") if self.package else -1]

    def class_of(self, body: TypeBody) -> JavaType:
        if body not in self._classes:
            self._classes[body] = JavaType(self, body)
        return self._classes[body]

    def classes_around(self, node: Node) -> Iterator[JavaType]:
        around: JavaType | None = self.class_of(member_holding(node)[0])
        while around:
            yield around
            around = around.outer

    def top_level(self, name: str) -> JavaType | None:
        declared = self.class_of(self.tree.root).member_types.get(name)
        return self.class_of(declared.body) if declared else None

    def locals_of(self, member: Node) -> Locals:
        if member not in self._locals:
            self._locals[member] = Locals(member, lambda node: ControlGraph(node, self.constants).can_complete(node))
        return self._locals[member]

    def variable(self, name: str, use: Node) -> Local | Field | None:
        if (name, use) not in self._variables:
            self._variables[name, use] = self._look_up(name, use)
        return self._variables[name, use]

    def _look_up(self, name: str, use: Node) -> Local | Field | None:
        node = use
        while node.parent is not node:
            body, member = member_holding(node)
            if nearest := self.locals_of(member).variable(name, use) or self.field(self.class_of(body), name):
                return nearest
            node = body
        imported = (
            self.field(owner.declared, name) for owner in self.static_imports(name) if isinstance(owner, ClassType)
        )
        return next((field for field in imported if field and "static" in field.modifiers), None)

    def field(self, owner: JavaType, name: str) -> Field | None:
        """Declared or inherited."""
        for ancestor in owner.lineage():
            field = ancestor.declared.fields.get(name) if isinstance(ancestor, ClassType) else None
            if field and (field.owner == owner or _is_inherited(field.modifiers, field.owner, owner)):
                return field
        return None

    def static_imports(self, name: str) -> list[Type]:
        """The classes from which a member of this name may be imported."""
        return [self.type_qualified(owner) for owner in self.imports.static_owners(name)]

    def type_variables(self, declaration: Declaration) -> list[TypeVariable]:
        if not (parameters := declaration.type_parameters):
            return []
        owner = f"{self.location}@{declaration.start}"
        if isinstance(declaration, TypeDeclaration):
            owner = self.class_of(declaration.body).name
        return [TypeVariable((node.child("type_identifier") or node).text, owner, node, self) for node in parameters]

    def type_named(self, name: str, use: Node) -> Type:
        """A simple name. A generic class comes without its type arguments."""
        below = use
        for node in use.ancestors():
            if isinstance(node, Declaration):
                for variable in self.type_variables(node):
                    if variable.name == name:
                        return variable
            elif isinstance(node, TypeBody):
                if member := self.member_type(self.class_of(node), name):
                    return ClassType(member)
            elif isinstance(node, Block):
                for local in node.children_of(TypeDeclaration):
                    if local.name == name and local.start <= below.start:
                        return ClassType(self.class_of(local.body))
            below = node
        if name not in self._imported:
            self._imported[name] = self._type_imported(name)
        return self._imported[name]

    def member_type(self, owner: JavaType, name: str) -> JavaType | None:
        if declared := owner.member_types.get(name):  # without a look at supertypes, whose names may be in question
            return owner.names.class_of(declared.body)
        for ancestor in lineage(ClassType(owner)):
            if isinstance(ancestor, ClassType) and (declared := ancestor.declared.member_types.get(name)):
                member = ancestor.declared.names.class_of(declared.body)
                if _is_inherited(member.modifiers, member, owner):
                    return member
        return None

    def type_qualified(self, qualified: str) -> Type:
        words = qualified.split(".")
        for index in range(1, len(words)):
            if declared := self.index.top_level(".".join(words[:index]), words[index], self):
                return self.type_selected(ClassType(declared), words[index + 1 :])
        return LibraryType(qualified, None)

    def type_selected(self, outer: Type, words: list[str]) -> Type:
        for word in words:
            if isinstance(outer, LibraryType):
                outer = LibraryType(f"{outer.name}.{word}", outer.named_in)
            else:
                member = self.member_type(outer.declared, word) if isinstance(outer, ClassType) else None
                outer = ClassType(member) if member else UNKNOWN
        return outer

    def type_dotted(self, words: list[str], use: Node) -> Type:
        first = self.type_named(words[0], use)
        if isinstance(first, LibraryType) and first.named_in and len(words) > 1:
            qualified = self.type_qualified(".".join(words))
            if not isinstance(qualified, LibraryType):
                return qualified
        return self.type_selected(first, words[1:])

    def type_written(self, node: Node) -> Type:
        kind = node.kind
        parts = [child for child in node.children if child.kind not in ANNOTATIONS]
        if kind in _PRIMITIVES:
            return Primitive(node.text)
        if kind == "array_type":
            return array_of(self.type_written(parts[0]), extra_dimensions(node))
        if kind in ("annotated_type", "catch_type") and len(parts) == 1:
            return self.type_written(parts[0])
        if kind == "wildcard":
            return Wildcard(self.type_written(parts[-1]) if parts else None, node.child("super") is not None)
        if kind == "generic_type":
            return self._applied(parts[0], [self.type_written(argument) for argument in parts[1].children])
        return self._applied(node, None) if kind.endswith("identifier") else UNKNOWN

    def type_declared(self, name: Node) -> Type:
        """Of the variable that is declared with this name. Unknown unless it is written out."""
        declarator = name.parent
        declaration = declarator.parent if declarator.kind == "variable_declarator" else declarator
        written = written_type_of(declaration)
        if written is None or self.is_inferred(written):
            return UNKNOWN
        dimensions = extra_dimensions(declarator) + (declaration.kind == "spread_parameter")
        return array_of(self.type_written(written), dimensions)

    def type_created(self, creation: Node) -> Type:
        """What stands after `new`."""
        written = creation.part("type")
        is_qualified = "." in self.tree.code[creation.start : written.start]  # `outer.new Inner()`
        return UNKNOWN if is_qualified else self.type_written(written)

    def is_inferred(self, written: Node) -> bool:
        return written.text == "var" or (written.text in ("val", "lombok.val") and "lombok" in self.tree.code)

    def _applied(self, name: Node, arguments: list[Type] | None) -> Type:
        """`arguments` is None where none are written, and empty for a diamond."""
        if "<" in name.code:
            return UNKNOWN
        words = [node.text for node in name.walk() if node.kind == "type_identifier"] or [name.text]
        named = self.type_dotted(words, name)
        if isinstance(named, LibraryType) and arguments is not None:
            return LibraryType(named.name, named.named_in, tuple(arguments or [UNKNOWN]))
        if not isinstance(named, ClassType):
            return named
        own, every = named.declared.own_variables, named.declared.variables
        if arguments is None and (own or len(words) > 1):
            return named
        arguments = arguments or [UNKNOWN] * len(own)
        if len(arguments) != len(own):
            return UNKNOWN
        # An inner class has the type arguments of the instance around it.
        outer = [v if self.type_named(v.name, name) == v else UNKNOWN for v in every[: len(every) - len(own)]]
        return ClassType(named.declared, (*outer, *arguments))

    def _type_imported(self, name: str) -> Type:
        if qualified := self.imports.single.get(name):
            return self.type_qualified(qualified)
        if member := self._member_of_any(self.imports.static_owners(name, on_demand=False), name):
            return ClassType(member)
        if declared := self.index.top_level(self.package, name, self):
            return ClassType(declared)
        if not self.index.declares(self.package, name, self):
            for package in (*self.imports.on_demand, "java.lang"):
                declared = self.index.top_level(package, name, self)
                if declared and is_accessible(declared.modifiers, declared, self):
                    return ClassType(declared)
            if member := self._member_of_any([*self.imports.on_demand, *self.imports.static_owners(name)], name):
                return ClassType(member)
        return LibraryType(name, self.location)

    def _member_of_any(self, owners: list[str], name: str) -> JavaType | None:
        self._imported[name] = UNKNOWN  # an owner's supertype may have this very name
        known = (owner.declared for owner in map(self.type_qualified, owners) if isinstance(owner, ClassType))
        members = (member for owner in known if (member := self.member_type(owner, name)))
        return next((member for member in members if is_accessible(member.modifiers, member, self)), None)


def _is_inherited(modifiers: set[str], owner: JavaType, heir: JavaType) -> bool:
    return "private" not in modifiers and is_accessible(modifiers, owner, heir.names)
