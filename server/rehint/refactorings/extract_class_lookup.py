"""What a name means where members are about to move. A name whose meaning is in doubt refuses the move."""

from functools import cached_property

from rehint.refactorings.extract_class_members import Moving, classes_out_from, is_seen_whole
from rehint.refactorings.method_names import LIKE_A_FRAMEWORK_METHOD
from rehint.refactorings.outcome import Refusal
from rehint.semantics.calls import arguments_of
from rehint.semantics.classes import Field, JavaType, Method
from rehint.semantics.locals import Local
from rehint.semantics.mentions import WORDS, Role, receiver_of, role_of
from rehint.semantics.overloads import members_named
from rehint.semantics.subtyping import captured, supertypes_of
from rehint.semantics.types import ArrayType, ClassType, LibraryType, Primitive, Unknown, is_class
from rehint.syntax.declarations import Function
from rehint.syntax.node import Node


class Lookup:
    def __init__(self, moving: Moving) -> None:
        self._moving = moving
        self._names = moving.file.names
        self._host = moving.host

    def scope_of_call(self, word: Node) -> tuple[JavaType | None, list[Method]]:
        for around in self._names.classes_around(word):
            if candidates := members_named(around.this_type, word.text, self._names).candidates:
                return around, [candidate.method for candidate in candidates]
        owners = self._names.static_imports(word.text)
        return None, [c.method for owner in owners for c in members_named(owner, word.text, self._names).candidates]

    def scope_of_field(self, word: Node, field: Field) -> JavaType | None:
        return next((c for c in self._names.classes_around(word) if self._names.field(c, word.text) is field), None)

    def sites(self, word: Node, is_method: bool) -> list[JavaType]:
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
        methods = self.guarded.get((word.text, True), [])
        if word.parent.kind == "method_reference":
            return bool(methods)
        count = len(arguments_of(word.parent))
        return any(method.is_varargs or len(method.parameters) == count for method in methods)

    def check_not_inherited(self, word: Node, scope: JavaType) -> None:
        """A library's class may hand down a member of this name, which would then be the one that is meant."""
        role = role_of(word)
        for around in self._names.classes_around(word) if role in (Role.CALL, Role.VALUE) else ():
            if around == scope:
                break
            if not is_seen_whole(around):
                raise Refusal(f"{word.text} at line {word.line} may be inherited from a class that rehint cannot see")
        if role is Role.VALUE or is_seen_whole(scope):
            return
        is_call = word.parent.kind == "method_invocation"
        count = len(arguments_of(word.parent))
        fits = not is_call or any(m.is_varargs or len(m.parameters) == count for m in scope.methods(word.text))
        is_plausible = not fits or LIKE_A_FRAMEWORK_METHOD.fullmatch(word.text)
        if is_plausible and not (is_call and self._moving.file.types.calls.candidates(word.parent)):
            raise Refusal(f"{word.text}() at line {word.line} may be an overload from a class that rehint cannot see")

    def check_not_protected(self, word: Node, is_method: bool) -> None:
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

    def is_enum_label(self, word: Node, variable: Local | Field | None) -> bool:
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

    def is_itself(self, receiver: Node) -> bool:
        is_this = receiver.kind == "this" or (receiver.kind == "field_access" and receiver.children[-1].kind == "this")
        owner = self._moving.file.types.of(receiver) if is_this else None
        return isinstance(owner, ClassType) and owner.declared == self._host

    def is_class_name(self, receiver: Node) -> bool:
        parts = [part for part in receiver.walk() if not part.children]
        is_dotted = all(part.kind in WORDS for part in parts) and not {"(", "["} & set(receiver.code)
        return (
            is_dotted
            and not self._names.variable(parts[0].text, receiver)
            and parts[-1].text == self._moving.declaration.name
        )

    def class_receiver(self, receiver: Node) -> Node:
        if not self.is_class_name(receiver):
            raise Refusal(f"line {receiver.line} reaches a static member through an object")
        return receiver

    @cached_property
    def statically_imported(self) -> set[str]:
        entries = self._names.imports.all
        return {entry.name.rpartition(".")[2] for entry in entries if entry.is_static and not entry.is_on_demand}

    @cached_property
    def lineages(self) -> set[JavaType]:
        return {
            above.declared
            for around in classes_out_from(self._host)
            for above in around.lineage()
            if isinstance(above, ClassType)
        }

    @cached_property
    def classes_that_stay(self) -> list[JavaType]:
        classes = [self._names.class_of(self._names.tree.root)]
        for outer in classes:
            nested = outer.member_types.values()
            classes += [self._names.class_of(inner.body) for inner in nested if not self._moving.holds(inner)]
        return classes[1:]

    @cached_property
    def guarded(self) -> dict[tuple[str, bool], list[Method]]:
        """The names, and whether of a method, of members that the new class could not use as the old one can."""
        guarded: dict[tuple[str, bool], list[Method]] = {}
        for owner in {*self.classes_that_stay, *self.lineages}:
            is_here = owner.names is self._names
            closed = {"private"} if is_here else {"protected"}
            if not is_here and owner.names.package == self._names.package:
                continue
            guarded |= {(name, False): [] for name, field in owner.fields.items() if closed & field.modifiers}
            guarded |= {(name, False): [] for name, inner in owner.member_types.items() if closed & inner.modifiers}
            for member in owner.body.members:
                if isinstance(member, Function) and (closed & member.modifiers or (is_here and member.is_deprecated)):
                    guarded.setdefault((member.name, True), []).extend(owner.methods(member.name))
        return guarded
