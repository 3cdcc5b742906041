"""Follows every name that crosses the boundary between the moved members and the rest of the file."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from rehint.edits.change import Edit
from rehint.refactorings.extract_class_members import Moving, classes_out_from, is_seen_whole
from rehint.refactorings.method_names import LIKE_A_FRAMEWORK_METHOD
from rehint.refactorings.outcome import Refusal
from rehint.semantics.calls import arguments_of
from rehint.semantics.classes import CONSTRUCTOR, Field, JavaType, Method
from rehint.semantics.locals import Local
from rehint.semantics.mentions import WORDS, Role, receiver_of, role_of
from rehint.semantics.overloads import members_named
from rehint.semantics.subtyping import captured, supertypes_of
from rehint.semantics.types import ArrayType, ClassType, LibraryType, Primitive, TypeVariable, Unknown, is_class
from rehint.syntax.declarations import Declaration, Function, TypeDeclaration, VariableDeclaration, member_holding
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
        self.qualifications: list[Edit] = []  # in the moved code, for what stays
        self.handed: dict[str, VariableDeclaration] = {}  # final fields that stay, and that the new object gets too
        self.shared: dict[str, list[Declaration]] = {}  # static members and types that stay, by name
        self.called_directly: set[str] = set()  # moved methods that moved code calls, no longer through the old class
        self.is_generic = False
        for member in moving.members:
            self._follow_out(member)
        for field in list(self.handed.values()):
            self._follow_out(field.type)
        for parameter in moving.declaration.type_parameters if self.is_generic else ():
            self._follow_out(parameter)
        for word in moving.mentions_of([*moving.field_names, *moving.method_names]):
            if not moving.holds(word):
                self._follow_in(word)
        self._check_private_types()
        for name in sorted(self.called_directly):
            for candidate in members_named(self._host.this_type, name, self._names).candidates:
                if candidate.method.owner != self._host:
                    raise Refusal(f"a call of {name}() may mean the overload in {candidate.method.owner.name}")

    @property
    def widened(self) -> list[Declaration]:
        """They stay, and are private no longer."""
        members = (member for namesakes in self.shared.values() for member in namesakes)
        return list(dict.fromkeys(member for member in members if "private" in member.modifiers))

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
        scope, methods = self._scope_of_call(word)
        if scope is None:
            self._check_imported(word, methods)
        elif not self._moving.holds(scope.body):
            self._own_methods(word, scope, methods, None)

    def _own_methods(self, word: Node, scope: JavaType, methods: list[Method], receiver: Node | None) -> None:
        name = word.text
        self._check_not_inherited(word, scope)
        if scope == self._host and name in self._moving.method_names:
            self.called_directly.add(name)
            self.of_moved.append(Use(word, self._is_static(name), receiver))
        elif methods and all("static" in method.modifiers for method in methods):
            for method in methods:
                self._share(word, method.owner, method.modifiers)
            self._qualify(word, scope, receiver)
        else:
            raise Refusal(f"line {word.line} calls {name}(), which stays and needs the old object")

    def _variable(self, word: Node) -> bool:
        """Whether it names one."""
        variable = self._names.variable(word.text, word)
        if self._is_enum_label(word, variable) or isinstance(variable, Local):
            return True
        if variable is None:
            return False
        scope = self._scope_of_field(word, variable)
        if scope is None:
            self._check_imported(word, [variable])
        elif not self._moving.holds(scope.body):
            self._own_field(word, scope, variable, None)
        return True

    def _own_field(self, word: Node, scope: JavaType, field: Field, receiver: Node | None) -> None:
        declaration, name = field.name.parent.parent, word.text
        if self._moving.holds(field.name):
            self.of_moved.append(Use(word, "static" in field.modifiers, receiver))
        elif "static" in field.modifiers:
            self._check_not_inherited(word, scope)
            self._share(word, field.owner, field.modifiers)
            self._qualify(word, scope, receiver)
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
            self._share_type(word, declared)
            scope = next((c for c in self._around if self._names.member_type(c, word.text) == declared), None)
            if scope and self._names.type_named(word.text, self._names.tree.root) != named:
                self._qualify(word, scope, None)
        elif isinstance(named, Unknown) or (isinstance(named, LibraryType) and named.named_in):
            is_package = word.text in ("java", "javax", "org", "com", "var")
            if not is_package and word.text not in self._statically_imported:
                self._check_imported(word, [])

    def _share_type(self, word: Node, declared: JavaType) -> None:
        if declared.outer and not declared.is_local:
            if "static" not in declared.modifiers and declared.outer in self._lineages:
                raise Refusal(f"line {word.line} uses {word.text}, an inner class that needs the old object")
            self._share(word, declared.outer, declared.modifiers)
        if declared.names is self._names:
            self._check_nameable(declared.top_level)
            is_created = any(
                (node.kind == "object_creation_expression" and node.part("type").holds(word))
                or (node.kind == "method_reference" and node.code.endswith("new"))
                or node.kind == "superclass"
                for node in word.ancestors()
            )
            if is_created and any("private" in method.modifiers for method in declared.methods(CONSTRUCTOR)):
                raise Refusal(f"line {word.line} may call a private constructor of {word.text}")

    def _selection(self, word: Node, role: Role) -> None:
        receiver, is_method = receiver_of(word), role is Role.SELECTED_METHOD
        if self._is_itself(receiver):
            if is_method:
                methods = [c.method for c in members_named(self._host.this_type, word.text, self._names).candidates]
                self._own_methods(word, self._host, methods, receiver)
            elif field := self._names.field(self._host, word.text):
                self._own_field(word, self._host, field, receiver)
            else:
                raise Refusal(f"line {word.line} uses {word.text}, which a class that rehint cannot see hands down")
        elif (word.text, is_method) in self._guarded or word.text in self._moving.method_names:
            for site in self._sites(word, is_method):
                self._selected_from(site, word, is_method)
        elif not self._moving.sees_every_supertype:
            self._check_not_protected(word, is_method)

    def _selected_from(self, site: JavaType, word: Node, is_method: bool) -> None:
        name, receiver = word.text, receiver_of(word)
        if self._moving.holds(site.body):
            return
        if not is_method and name not in site.fields and (nested := site.member_types.get(name)):
            self._share_type(word, site.names.class_of(nested.body))
            return
        members: list[Method] | list[Field] = site.methods(name) if is_method else []
        if not is_method and name in site.fields:
            members = [site.fields[name]]
        is_moved = site == self._host and name in (self._moving.method_names if is_method else self._moving.field_names)
        if is_moved and all("static" in member.modifiers for member in members):
            self.called_directly.add(name)
            self.of_moved.append(Use(word, True, self._class_receiver(receiver)))
            return
        for member in members:
            if "private" in member.modifiers and "static" not in member.modifiers and site.names is self._names:
                raise Refusal(f"line {word.line} uses {name}, a private member of another object")
            self._share(word, site, member.modifiers)

    def _follow_in(self, word: Node) -> None:
        role, name = role_of(word), word.text
        is_method = role in (Role.CALL, Role.SELECTED_METHOD)
        if is_method and not self._must_be_redirected(name):
            return
        if role is Role.CALL and self._scope_of_call(word)[0] == self._host:
            self._check_not_inherited(word, self._host)
            self.of_moved.append(Use(word, self._is_static(name), None))
        elif role is Role.VALUE and isinstance(field := self._names.variable(name, word), Field):
            if self._moving.holds(field.name) and not self._is_enum_label(word, field):
                self._check_not_inherited(word, self._host)
                self.of_moved.append(Use(word, "static" in field.modifiers, None))
        elif role is Role.SELECTED_METHOD or (role is Role.SELECTED and name in self._moving.field_names):
            self._follow_selection_in(word, is_method)

    def _follow_selection_in(self, word: Node, is_method: bool) -> None:
        name, receiver = word.text, receiver_of(word)
        if member_holding(word)[1].kind in ("import_declaration", "package_declaration"):
            return
        sites = self._sites(word, is_method)
        if self._host not in sites[:1]:
            if self._host in sites and is_method:
                raise Refusal(f"line {word.line} calls {name}() on a subclass")
            return
        is_static = self._is_static(name) if is_method else "static" in self._host.fields[name].modifiers
        if is_static and not self._is_itself(receiver):
            receiver = self._class_receiver(receiver)
        elif word.parent.kind == "method_reference" and self._is_class_name(receiver):
            raise Refusal(f"line {word.line} refers to {word.parent.plain_text}, a method of any such object")
        if is_method:
            self._check_not_inherited(word, self._host)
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

    def _scope_of_call(self, word: Node) -> tuple[JavaType | None, list[Method]]:
        for around in self._names.classes_around(word):
            if candidates := members_named(around.this_type, word.text, self._names).candidates:
                return around, [candidate.method for candidate in candidates]
        owners = self._names.static_imports(word.text)
        return None, [c.method for owner in owners for c in members_named(owner, word.text, self._names).candidates]

    def _scope_of_field(self, word: Node, field: Field) -> JavaType | None:
        return next((c for c in self._names.classes_around(word) if self._names.field(c, word.text) is field), None)

    def _sites(self, word: Node, is_method: bool) -> list[JavaType]:
        """The class of the receiver and its ancestors, as far as they are known."""
        receiver = receiver_of(word)
        types = self._moving.file.types
        is_type = word.kind == "type_identifier" or receiver.kind in ("generic_type", "array_type")
        site = types.qualifier(receiver)
        if isinstance(site, Unknown) and is_type and receiver.kind != "scoped_identifier":
            site = self._names.type_written(receiver)
        if isinstance(site, Unknown) and not self._is_foreign(receiver) and self._may_fit(word, is_method):
            raise Refusal(f"rehint cannot tell whose {word.text} is meant at line {word.line}")
        if isinstance(site, Unknown | ArrayType | Primitive):
            return []
        return [above.declared for above in supertypes_of(captured(site)) if isinstance(above, ClassType)]

    def _is_foreign(self, receiver: Node) -> bool:
        """The name of a library's class, or of a package."""
        parts = [part for part in receiver.walk() if not part.children]
        if any(part.kind not in WORDS for part in parts) or "(" in receiver.code:
            return False
        first = parts[0].text
        if self._names.variable(first, receiver):
            return False
        is_known_by_import = first in self._names.imports.single or first in self._names.imported_roots | {"java"}
        return isinstance(self._names.type_named(first, receiver), LibraryType) and (
            is_known_by_import or self._moving.sees_every_supertype
        )

    def _may_fit(self, word: Node, is_method: bool) -> bool:
        """Whether a call could mean a member that matters, going by its number of arguments."""
        if not is_method:
            return True
        methods = self._guarded.get((word.text, True), [])
        if word.parent.kind == "method_reference":
            return bool(methods)
        count = len(arguments_of(word.parent))
        return any(method.is_varargs or len(method.parameters) == count for method in methods)

    def _check_not_inherited(self, word: Node, scope: JavaType) -> None:
        """A library's class may hand down a member of this name, which would then be the one that is meant."""
        role = role_of(word)
        for around in self._names.classes_around(word) if role in (Role.CALL, Role.VALUE) else ():
            if around == scope:
                break
            if not is_seen_whole(around) and not (around == self._host and role is Role.VALUE and word.text.isupper()):
                raise Refusal(f"{word.text} at line {word.line} may be inherited from a class that rehint cannot see")
        if role is Role.VALUE or is_seen_whole(scope):
            return
        is_call = word.parent.kind == "method_invocation"
        count = len(arguments_of(word.parent))
        fits = not is_call or any(m.is_varargs or len(m.parameters) == count for m in scope.methods(word.text))
        is_plausible = not fits or LIKE_A_FRAMEWORK_METHOD.fullmatch(word.text)
        if is_plausible and not (is_call and self._moving.file.types.calls.candidates(word.parent)):
            raise Refusal(f"{word.text}() at line {word.line} may be an overload from a class that rehint cannot see")

    def _check_imported(self, word: Node, members: list[Method] | list[Field]) -> None:
        """No class around it is known to have the name."""
        if word.text not in self._statically_imported and not all(map(is_seen_whole, self._around)):
            raise Refusal(f"{word.text} at line {word.line} may be inherited from a class that rehint cannot see")
        for member in members:
            self._share(word, member.owner, member.modifiers)

    def _check_not_protected(self, word: Node, is_method: bool) -> None:
        receiver = receiver_of(word)
        unseen = {a.name.rpartition(".")[2] for a in self._host.lineage() if isinstance(a, LibraryType)}
        site = self._moving.file.types.qualifier(receiver)
        is_kin = isinstance(site, ClassType) and any(
            isinstance(above, ClassType) and above.declared == self._host for above in site.declared.lineage()
        )
        is_declared = word.text in (
            self._host.method_names if is_method else {*self._host.fields, *self._host.member_types}
        )
        if receiver.plain_text.rpartition(".")[2] in unseen or (is_kin and not is_declared):
            raise Refusal(f"{word.text} at line {word.line} may be protected in a class that rehint cannot see")

    def _share(self, word: Node, owner: JavaType, modifiers: set[str]) -> None:
        """Makes sure that the new class may use a member that stays."""
        name = word.text
        if "protected" in modifiers and owner.names.package != self._names.package:
            raise Refusal(f"line {word.line} uses {name}, which is protected in {owner.name}")
        if owner.names is not self._names:
            return
        if "private" in modifiers and (owner not in self._around or owner.body.is_interface):
            raise Refusal(f"line {word.line} uses {name}, which is private to {owner.name}")
        is_method = role_of(word) in (Role.CALL, Role.SELECTED_METHOD)
        namesakes = [m for m in owner.body.members if isinstance(m, Declaration) and _declares(m, name, is_method)]
        if any(member.is_deprecated for member in namesakes):
            raise Refusal(f"line {word.line} uses {name}, which is deprecated")
        if is_method and "private" in modifiers:
            methods = members_named(owner.this_type, name, self._names).candidates
            if any("private" not in candidate.method.modifiers for candidate in methods):
                raise Refusal(
                    f"the private {name}() would have to be opened, and other classes' calls might then mean it"
                )
        if owner in self._around:
            self.shared[f"{name}()" if is_method else name] = namesakes

    def _qualify(self, word: Node, scope: JavaType, receiver: Node | None) -> None:
        path = classes_out_from(scope)[::-1]
        self._check_nameable(path[0])
        names = [around.declaration.name for around in path if around.declaration]
        is_hidden = self._names.variable(names[0], word) or self._names.type_named(names[0], word) != ClassType(path[0])
        if is_hidden or any("private" in around.modifiers for around in path):
            raise Refusal(f"line {word.line} uses {word.text}, and another file cannot name {names[-1]}")
        start, end = (receiver.start, receiver.end) if receiver else (word.start, word.start)
        self.qualifications.append(Edit(start, end, ".".join(names) + ("" if receiver else ".")))

    def _check_nameable(self, top: JavaType) -> None:
        if top.declaration and top.declaration.name != PurePath(self._names.location).stem:
            raise Refusal(f"the moved code uses {top.declaration.name}, which has no file of its own")

    def _check_private_types(self) -> None:
        """A value of a private type is useless in another file, even if the code never names the type."""
        words = {node.text for member in self._moving.members for node in member.walk() if node.kind in WORDS}
        nested = [c.declaration for c in self._classes_that_stay if c.declaration and "private" in c.modifiers]
        hidden = {declaration.name for declaration in nested if declaration not in self.widened}
        for mention in self._moving.mentions_of([c.declaration.name for c in self._classes_that_stay if c.declaration]):
            member = member_holding(mention)[1]
            if mention.text not in hidden or self._moving.holds(mention):
                continue
            if isinstance(member, VariableDeclaration) and member.type.holds(mention):
                leaks = [name.text for name in member.names]
            elif isinstance(member, Function) and not (member.body and member.body.holds(mention)):
                leaks = [member.name]
            else:
                is_supertype = isinstance(member, TypeDeclaration) and role_of(mention) is not Role.OTHER
                leaks = [member.name] if isinstance(member, TypeDeclaration) and is_supertype else []
            if used := words.intersection(leaks):
                raise Refusal(f"the moved code may get a {mention.text}, which is private, from {min(used)}")

    def _is_enum_label(self, word: Node, variable: Local | Field | None) -> bool:
        """`case RED` names a constant of the selector's enum, whatever else is called RED."""
        if word.parent.kind != "switch_label":
            return False
        if not (isinstance(variable, Field) and self._names.constants.may_be_constant_variable(variable)):
            return True
        switch = next(node for node in word.ancestors() if node.kind == "switch_expression")
        selector = self._moving.file.types.of(switch.part("condition"))
        if isinstance(selector, Primitive) or is_class(selector, "java.lang.String"):
            return False
        if isinstance(selector, ClassType):
            return selector.declared.body.kind == "enum_body"
        raise Refusal(f"rehint cannot tell whether {word.text} at line {word.line} is a constant of an enum")

    def _is_itself(self, receiver: Node) -> bool:
        is_this = receiver.kind == "this" or (receiver.kind == "field_access" and receiver.children[-1].kind == "this")
        owner = self._moving.file.types.of(receiver) if is_this else None
        return isinstance(owner, ClassType) and owner.declared == self._host

    def _is_class_name(self, receiver: Node) -> bool:
        parts = [part for part in receiver.walk() if not part.children]
        is_dotted = all(part.kind in WORDS for part in parts) and not {"(", "["} & set(receiver.code)
        return (
            is_dotted
            and not self._names.variable(parts[0].text, receiver)
            and parts[-1].text == self._moving.declaration.name
        )

    def _class_receiver(self, receiver: Node) -> Node:
        if not self._is_class_name(receiver):
            raise Refusal(f"line {receiver.line} reaches a static member through an object")
        return receiver

    @cached_property
    def _statically_imported(self) -> set[str]:
        entries = self._names.imports.all
        return {entry.name.rpartition(".")[2] for entry in entries if entry.is_static and not entry.is_on_demand}

    @cached_property
    def _lineages(self) -> set[JavaType]:
        return {above.declared for around in self._around for above in around.lineage() if isinstance(above, ClassType)}

    @cached_property
    def _classes_that_stay(self) -> list[JavaType]:
        classes = [self._names.class_of(self._names.tree.root)]
        for outer in classes:
            nested = outer.member_types.values()
            classes += [self._names.class_of(inner.body) for inner in nested if not self._moving.holds(inner)]
        return classes[1:]

    @cached_property
    def _guarded(self) -> dict[tuple[str, bool], list[Method]]:
        """The names, and whether of a method, of members that the new class could not use as the old one can."""
        guarded: dict[tuple[str, bool], list[Method]] = {}
        for owner in {*self._classes_that_stay, *self._lineages}:
            closed = {"private"} if owner.names is self._names else {"protected"}
            if owner.names is not self._names and owner.names.package == self._names.package:
                continue
            guarded |= {(name, False): [] for name, field in owner.fields.items() if closed & field.modifiers}
            guarded |= {(name, False): [] for name, inner in owner.member_types.items() if closed & inner.modifiers}
            for member in owner.body.members:
                if isinstance(member, Function) and closed & member.modifiers:
                    guarded.setdefault((member.name, True), []).extend(owner.methods(member.name))
        return guarded


def _declares(member: Declaration, name: str, is_method: bool) -> bool:
    if isinstance(member, VariableDeclaration):
        return not is_method and any(declared.text == name for declared in member.names)
    return (
        member.name == name
        and is_method == (isinstance(member, Function) and not member.is_constructor)
        and not member.kind.endswith("constructor_declaration")
    )
