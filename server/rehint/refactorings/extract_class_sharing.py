"""The static members and types that stay in the old file, and what lets the new class use them."""

from pathlib import PurePath

from rehint.edits.change import Edit
from rehint.refactorings.extract_class_lookup import Lookup
from rehint.refactorings.extract_class_members import Moving, classes_out_from
from rehint.refactorings.outcome import Refusal
from rehint.semantics.classes import CONSTRUCTOR, JavaType
from rehint.semantics.mentions import WORDS, Role, role_of
from rehint.semantics.overloads import members_named
from rehint.semantics.types import ClassType
from rehint.syntax.declarations import Declaration, Function, TypeDeclaration, VariableDeclaration, member_holding
from rehint.syntax.node import Node


class Sharing:
    def __init__(self, moving: Moving, lookup: Lookup) -> None:
        self._moving = moving
        self._lookup = lookup
        self._names = moving.file.names
        self._around = classes_out_from(moving.host)
        self.qualifications: list[Edit] = []  # in the moved code
        self.shared: dict[str, list[Declaration]] = {}  # by name; a method's ends in `()`

    @property
    def widened(self) -> list[Declaration]:
        """They stay, and are private no longer."""
        members = (member for namesakes in self.shared.values() for member in namesakes)
        return list(dict.fromkeys(member for member in members if "private" in member.modifiers))

    def share(self, word: Node, owner: JavaType, modifiers: set[str]) -> None:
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

    def share_type(self, word: Node, declared: JavaType) -> None:
        if declared.outer and not declared.is_local:
            if "static" not in declared.modifiers and declared.outer in self._lookup.lineages:
                raise Refusal(f"line {word.line} uses {word.text}, an inner class that needs the old object")
            self.share(word, declared.outer, declared.modifiers)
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

    def qualify(self, word: Node, scope: JavaType, receiver: Node | None) -> None:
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

    def check_private_types(self) -> None:
        """A value of a private type is useless in another file, even if the code never names the type."""
        words = {node.text for member in self._moving.members for node in member.walk() if node.kind in WORDS}
        nested = [c.declaration for c in self._lookup.classes_that_stay if c.declaration and "private" in c.modifiers]
        hidden = {declaration.name for declaration in nested if declaration not in self.widened}
        for mention in self._moving.mentions_of(
            [c.declaration.name for c in self._lookup.classes_that_stay if c.declaration]
        ):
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


def _declares(member: Declaration, name: str, is_method: bool) -> bool:
    if isinstance(member, VariableDeclaration):
        return not is_method and any(declared.text == name for declared in member.names)
    return (
        member.name == name
        and is_method == (isinstance(member, Function) and not member.is_constructor)
        and not member.kind.endswith("constructor_declaration")
    )
