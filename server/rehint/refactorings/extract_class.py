"""Extract Class: some fields and methods move to a new class, in a file beside the old one.

A method that other classes may call leaves a delegate behind. If nothing that moves needs an object, it all becomes
static; otherwise the old object creates and keeps one of the new class.

The extract_class_* modules run in this order: `members` settles what moves; `uses` follows the names, with `lookup`
and `sharing`; `creation` places the new object, with `effects`; `outside` looks at other files; and `rewording`,
`new_file` and `old_file` write.
"""

import os
from collections.abc import Collection
from dataclasses import dataclass

from rehint.edits.change import Edit, applied
from rehint.edits.needed_imports import ImportNeeds, without_imports
from rehint.refactorings.extract_class_creation import Creation
from rehint.refactorings.extract_class_effects import may_run_code_of_its_class
from rehint.refactorings.extract_class_members import Moving
from rehint.refactorings.extract_class_new_file import NewFile
from rehint.refactorings.extract_class_old_file import OldFile
from rehint.refactorings.extract_class_outside import Outside, objection_to_class_name
from rehint.refactorings.extract_class_rewording import Rewording
from rehint.refactorings.extract_class_uses import Uses
from rehint.refactorings.outcome import Refactored, Refusal, reread
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import Declaration, TypeDeclaration, VariableDeclaration
from rehint.syntax.node import Node


@dataclass(frozen=True, slots=True)
class Crossings:
    """All that ties the two classes together afterwards."""

    callers: list[Node]  # the old class's members that are changed to use the new one
    delegates: list[str]
    handed: list[str]  # final fields that both objects hold
    shared: list[str]  # static members and types of the old class that the new one uses
    opened: list[str]  # those of them that were private
    reached: list[str]  # moved fields that the old class still uses


class ClassExtraction:
    """Making one checks every condition that does not rest on the new name."""

    def __init__(
        self, file: JavaFile, declaration: TypeDeclaration, methods: Collection[str], fields: Collection[str]
    ) -> None:
        self._file = file
        self.moving = moving = Moving(file, declaration, methods, fields)
        self._uses = uses = Uses(moving)
        has_object = bool(moving.instance_fields or uses.handed or uses.is_generic)
        if has_object and not (moving.instance_fields or uses.handed):
            raise Refusal(f"the methods use a type parameter of {declaration.name}, and none of its fields")
        self._creation = Creation(moving, uses.handed) if has_object else None
        self._check_uses_from_the_rest()
        self.is_static = not has_object
        Outside(moving, uses, has_object=has_object).check()

    @property
    def crossings(self) -> Crossings:
        moving, uses = self.moving, self._uses
        inward = [use.word for use in uses.of_moved if not moving.holds(use.word)]
        changed = [*inward, *(site.after for site in (self._creation.sites if self._creation else ()))]
        reached = {word.text for word in inward if not (self._creation and self._creation.takes_over(word))}
        return Crossings(
            callers=[member for member in moving.host.body.members if any(map(member.holds, changed))],
            delegates=list(dict.fromkeys(m.name for m in moving.methods if "private" not in m.modifiers)),
            handed=list(uses.handed),
            shared=[name.removesuffix("()") for name in uses.sharing.shared],
            opened=list(dict.fromkeys(name for member in uses.sharing.widened for name in _names_of(member))),
            reached=[name for name in moving.field_names if name in reached],
        )

    def named(self, name: str) -> Refactored:
        file = self._file
        if objection := objection_to_class_name(name, file):
            raise Refusal(objection)
        rewording = Rewording(self.moving, self._uses, self._creation, name)
        location = os.path.join(os.path.dirname(file.location), f"{name}.java")
        new = file.index.open(location, NewFile(rewording).text())
        if new.tree.flaw:
            raise Refusal("the new class would not parse")
        needs = ImportNeeds(new)
        unneeded = [entry for entry in new.imports.all if not needs.is_needed(entry)]
        result = self._without_idle_imports(OldFile(rewording).edits())
        return Refactored(result.file, result.edits, {location: applied(new.tree.text, without_imports(new, unneeded))})

    def _without_idle_imports(self, edits: list[Edit]) -> Refactored:
        """Only those that the move makes idle."""
        file = self._file
        result = reread(file, edits)
        before, after = ImportNeeds(file.names), ImportNeeds(result.file.names)
        idle = [entry for entry in file.names.imports.all if not after.is_needed(entry) and before.is_needed(entry)]
        return reread(file, [*edits, *without_imports(file.names, idle)]) if idle else result

    def _check_uses_from_the_rest(self) -> None:
        moving, names = self.moving, self._file.names
        is_set_up = any(may_run_code_of_its_class(names, member, moving.fields) for member in moving.host.body.members)
        for use in (use for use in self._uses.of_moved if not moving.holds(use.word)):
            word = use.word
            field = moving.host.fields.get(word.text) if word.text in moving.field_names else None
            is_constant = field is not None and names.constants.may_be_constant_variable(field)
            if is_constant and not use.is_static:
                raise Refusal(f"{word.text} would no longer be a constant at line {word.line}")
            # Using a static member initialises its class, and code in another class may rest on that.
            around = list(names.classes_around(word))
            inner = around[: around.index(moving.host)] if moving.host in around else None
            is_apart = inner is None or any("static" in nested.modifiers and not nested.is_local for nested in inner)
            if use.is_static and is_apart and is_set_up and not is_constant:
                raise Refusal(f"line {word.line} would no longer make Java initialise {moving.declaration.name}")


def _names_of(member: Declaration) -> list[str]:
    return [name.text for name in member.names] if isinstance(member, VariableDeclaration) else [member.name]
