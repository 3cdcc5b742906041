"""Follows every name that crosses the boundary between the moved members and the rest of the file."""

from dataclasses import dataclass

from rehint.refactorings.extract_class_effects import is_named_logger
from rehint.refactorings.extract_class_lookup import Lookup
from rehint.refactorings.extract_class_members import Moving, classes_out_from, is_seen_whole
from rehint.refactorings.extract_class_sharing import Sharing
from rehint.refactorings.outcome import Refusal
from rehint.semantics.classes import Field, JavaType, Method
from rehint.semantics.locals import Local
from rehint.semantics.mentions import WORDS, Role, receiver_of, role_of
from rehint.semantics.overloads import members_named
from rehint.semantics.types import ClassType, LibraryType, TypeVariable, Unknown
from rehint.syntax.declarations import VariableDeclaration, member_holding
from rehint.syntax.node import Node


@dataclass(frozen=True, slots=True)
class Use:
    """Of a moved member."""

    word: Node
    is_static: bool  # as it is declared now
    receiver: Node | None


class Uses:
    def __init__(self, moving: Moving) -> None:
        self._moving = moving
        self._names = moving.file.names
        self._host = moving.host
        self._around = classes_out_from(moving.host)
        self.of_moved: list[Use] = []  # that may need another receiver
        self._lookup = Lookup(moving)
        self.sharing = Sharing(moving, self._lookup)
        self.handed: dict[str, VariableDeclaration] = {}  # final fields that stay, and that the new object gets too
        self.loggers: dict[str, VariableDeclaration] = {}  # they stay, and the new class declares them too
        self.called_directly: set[str] = set()  # moved methods that moved code calls, no longer through the old class
        self.is_generic = False
        for member in moving.members:
            self._follow_out(member)
        self.copied: list[Node] = [*self.loggers.values(), *(field.type for field in self.handed.values())]
        for code in self.copied:
            self._follow_out(code)
        for parameter in moving.declaration.type_parameters if self.is_generic else ():
            self.copied.append(parameter)
            self._follow_out(parameter)
        for word in moving.mentions_of([*moving.field_names, *moving.method_names]):
            if not moving.holds(word):
                self._follow_in(word)
        self.sharing.check_private_types()
        for name in sorted(self.called_directly):
            for candidate in members_named(self._host.this_type, name, self._names).candidates:
                if candidate.method.owner != self._host:
                    raise Refusal(f"a call of {name}() may mean the overload in {candidate.method.owner.name}")

    def _follow_out(self, code: Node) -> None:
        for node in code.walk():
            if node.kind in ("this", "super"):
                self._check_itself(node)
            elif node.kind in WORDS:
                role = role_of(node)
                if role is Role.CALL:
                    self._call(node)
                elif role in (Role.SELECTED, Role.SELECTED_METHOD):
                    self._selection(node, role)
                elif role is Role.TYPE or (role is Role.VALUE and not self._variable(node)):
                    self._type(node)

    def _check_itself(self, node: Node) -> None:
        if node.parent.kind == "wildcard":
            return
        is_qualified = node.parent.children[0] is not node and node.parent.kind.startswith(("field_", "method_"))
        whole = node.parent if is_qualified else node
        if node.kind == "this":
            owner = self._moving.file.types.of(whole)
            is_selected_from = whole.parent.kind.startswith(("field_access", "method_")) and receiver_of(whole) is whole
            if isinstance(owner, ClassType) and (
                self._moving.holds(owner.declared.body) or (owner.declared == self._host and is_selected_from)
            ):
                return
        elif not is_qualified and next(self._names.classes_around(node)) != self._host:
            return
        raise Refusal(f"line {node.line} uses `{whole.plain_text}`, which would be another object")

    def _call(self, word: Node) -> None:
        scope, methods = self._lookup.scope_of_call(word)
        if scope is None:
            self._check_imported(word, methods)
        elif not self._moving.holds(scope.body):
            self._own_methods(word, scope, methods, None)

    def _own_methods(self, word: Node, scope: JavaType, methods: list[Method], receiver: Node | None) -> None:
        name = word.text
        self._lookup.check_not_inherited(word, scope)
        if scope == self._host and name in self._moving.method_names:
            self.called_directly.add(name)
            self.of_moved.append(Use(word, self._is_static(name), receiver))
        elif methods and all("static" in method.modifiers for method in methods):
            for method in methods:
                self.sharing.share(word, method.owner, method.modifiers)
            self.sharing.qualify(word, scope, receiver)
        else:
            raise Refusal(f"line {word.line} calls {name}(), which stays and needs the old object")

    def _variable(self, word: Node) -> bool:
        """Whether it names one."""
        variable = self._names.variable(word.text, word)
        if self._lookup.is_enum_label(word, variable) or isinstance(variable, Local):
            return True
        if variable is None:
            return False
        scope = self._lookup.scope_of_field(word, variable)
        if scope is None:
            self._check_imported(word, [variable])
        elif not self._moving.holds(scope.body):
            self._own_field(word, scope, variable, None)
        return True

    def _own_field(self, word: Node, scope: JavaType, field: Field, receiver: Node | None) -> None:
        declaration, name = field.name.parent.parent, word.text
        if self._moving.holds(field.name):
            self.of_moved.append(Use(word, "static" in field.modifiers, receiver))
        elif (
            field.owner == self._host and isinstance(declaration, VariableDeclaration) and is_named_logger(declaration)
        ):
            self.loggers[name] = declaration
            self.of_moved.append(Use(word, True, receiver))
        elif "static" in field.modifiers:
            self._lookup.check_not_inherited(word, scope)
            self.sharing.share(word, field.owner, field.modifiers)
            self.sharing.qualify(word, scope, receiver)
        elif field.owner != self._host or not isinstance(declaration, VariableDeclaration):
            raise Refusal(f"line {word.line} uses {name}, a field of the old object that {field.owner.name} declares")
        elif "final" not in field.modifiers:
            raise Refusal(
                f"line {word.line} uses the field {name}, which stays and is not final, so cannot be handed over"
            )
        elif len(declaration.names) > 1 or self._names.constants.may_be_constant_variable(field):
            raise Refusal(f"line {word.line} uses {name}, which stays; make it static, or declare it alone")
        else:
            self.handed[name] = declaration
            self.of_moved.append(Use(word, False, receiver))

    def _type(self, word: Node) -> None:
        named = self._names.type_named(word.text, word)
        if isinstance(named, TypeVariable) and not self._moving.holds(named.node):
            if named not in self._host.own_variables:
                raise Refusal(f"line {word.line} uses {word.text}, a type parameter of an outer class")
            self.is_generic = True
        elif isinstance(named, ClassType) and not self._moving.holds(named.declared.body):
            declared = named.declared
            self.sharing.share_type(word, declared)
            scope = next((c for c in self._around if self._names.member_type(c, word.text) == declared), None)
            if scope and self._names.type_named(word.text, self._names.tree.root) != named:
                self.sharing.qualify(word, scope, None)
        elif word.text not in ("java", "javax", "var") and (
            isinstance(named, Unknown) or (isinstance(named, LibraryType) and named.named_in)
        ):
            self._check_imported(word, [])

    def _selection(self, word: Node, role: Role) -> None:
        receiver, is_method = receiver_of(word), role is Role.SELECTED_METHOD
        if self._lookup.is_itself(receiver):
            if is_method:
                methods = [c.method for c in members_named(self._host.this_type, word.text, self._names).candidates]
                self._own_methods(word, self._host, methods, receiver)
            elif field := self._names.field(self._host, word.text):
                self._own_field(word, self._host, field, receiver)
            else:
                raise Refusal(f"line {word.line} uses {word.text}, which a class that rehint cannot see hands down")
        elif (word.text, is_method) in self._lookup.guarded or word.text in self._moving.method_names:
            for site in self._lookup.sites(word, is_method):
                self._selected_from(site, word, is_method)
        elif not self._moving.sees_every_supertype:
            self._lookup.check_not_protected(word, is_method)

    def _selected_from(self, site: JavaType, word: Node, is_method: bool) -> None:
        name, receiver = word.text, receiver_of(word)
        if self._moving.holds(site.body):
            return
        if not is_method and name not in site.fields and (nested := site.member_types.get(name)):
            self.sharing.share_type(word, site.names.class_of(nested.body))
            return
        members: list[Method] | list[Field] = site.methods(name) if is_method else []
        if not is_method and name in site.fields:
            members = [site.fields[name]]
        is_moved = site == self._host and name in (self._moving.method_names if is_method else self._moving.field_names)
        if is_moved and all("static" in member.modifiers for member in members):
            self.called_directly.add(name)
            self.of_moved.append(Use(word, True, self._lookup.class_receiver(receiver)))
            return
        for member in members:
            if "private" in member.modifiers and "static" not in member.modifiers and site.names is self._names:
                raise Refusal(f"line {word.line} uses {name}, a private member of another object")
            self.sharing.share(word, site, member.modifiers)

    def _follow_in(self, word: Node) -> None:
        role, name = role_of(word), word.text
        is_method = role in (Role.CALL, Role.SELECTED_METHOD)
        if is_method and not self._must_be_redirected(name):
            return
        if role is Role.CALL and self._lookup.scope_of_call(word)[0] == self._host:
            self._lookup.check_not_inherited(word, self._host)
            self.of_moved.append(Use(word, self._is_static(name), None))
        elif role is Role.VALUE and isinstance(field := self._names.variable(name, word), Field):
            if self._moving.holds(field.name) and not self._lookup.is_enum_label(word, field):
                self._lookup.check_not_inherited(word, self._host)
                self.of_moved.append(Use(word, "static" in field.modifiers, None))
        elif role is Role.SELECTED_METHOD or (role is Role.SELECTED and name in self._moving.field_names):
            self._follow_selection_in(word, is_method)

    def _follow_selection_in(self, word: Node, is_method: bool) -> None:
        name, receiver = word.text, receiver_of(word)
        if member_holding(word)[1].kind in ("import_declaration", "package_declaration"):
            return
        sites = self._lookup.sites(word, is_method)
        if self._host not in sites[:1]:
            if self._host in sites and is_method:
                raise Refusal(f"line {word.line} calls {name}() on a subclass")
            return
        is_static = self._is_static(name) if is_method else "static" in self._host.fields[name].modifiers
        if is_static and not self._lookup.is_itself(receiver):
            receiver = self._lookup.class_receiver(receiver)
        elif word.parent.kind == "method_reference" and self._lookup.is_class_name(receiver):
            raise Refusal(f"line {word.line} refers to {word.parent.plain_text}, a method of any such object")
        if is_method:
            self._lookup.check_not_inherited(word, self._host)
        self.of_moved.append(Use(word, is_static, receiver))

    def _must_be_redirected(self, name: str) -> bool:
        """Calls of a method that leaves a delegate behind stay as they are."""
        overloads = self._moving.overloads(name)
        if not any("private" in method.modifiers for method in overloads):
            return False
        self.called_directly.add(name)
        return True

    def _is_static(self, name: str) -> bool:
        kinds = {"static" in method.modifiers for method in self._moving.overloads(name)}
        if len(kinds) > 1:
            raise Refusal(f"some of the methods named {name} are static, and some are not")
        return kinds.pop()

    def _check_imported(self, word: Node, members: list[Method] | list[Field]) -> None:
        """No class around it is known to have the name."""
        if word.text not in self._lookup.statically_imported and not all(map(is_seen_whole, self._around)):
            raise Refusal(f"{word.text} at line {word.line} may be inherited from a class that rehint cannot see")
        for member in members:
            self.sharing.share(word, member.owner, member.modifiers)
