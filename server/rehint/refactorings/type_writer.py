"""Writes the types in a new method's signature, and notes what they need: imports and suppressed warnings."""

from rehint.refactorings.annotations import qualifiers
from rehint.refactorings.outcome import Refusal
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local
from rehint.semantics.spelling import Speller, UnspellableError
from rehint.semantics.subtyping import common_superclass
from rehint.semantics.types import Captured, ClassType, Type, is_known, parts_of
from rehint.syntax.declarations import Function, annotation_name, extra_dimensions, member_holding
from rehint.syntax.node import Node


class TypeWriter:
    def __init__(self, file: JavaFile, place: Node) -> None:
        """`place` lies in the member that the new method will stand beside."""
        self._file = file
        self._member = member_holding(place)[1]
        self._place = place
        self._speller = Speller(file.names, place)
        self.suppressions: set[str] = set()

    @property
    def imports(self) -> set[str]:
        return self._speller.imports

    def of_variable(self, local: Local, target: str = "PARAMETER") -> str:
        """As it is written, where it is. `target` is the kind of declaration that the type is for."""
        declaration, written = local.declaration, local.written_type
        annotations = "" if isinstance(declaration, Function) else qualifiers(self._file, declaration, target)
        if written is None or self._file.names.is_inferred(written):
            inferred = self._file.types.of_variable(local)
            if isinstance(inferred, Captured) and target == "PARAMETER":  # a lambda's, over a `List<? extends Shape>`
                return annotations + self._widened(local, inferred.upper)
            return annotations + self.spelled(inferred, local.name)
        if written.kind == "catch_type" and len(written.children) > 1:
            return self._widened(local, common_superclass(list(map(self._file.names.type_written, written.children))))
        self._note(self._file.names.type_declared(local.node), local.name)
        dimensions = extra_dimensions(local.node.parent) + (declaration.kind == "spread_parameter")
        return annotations + self._copied(written, local.name) + "[]" * dimensions

    def of_result(self, function: Function) -> str:
        written = function.part("type")
        self._note(self._file.names.type_written(written), "the result")
        copied = self._copied(written, "the result")
        return qualifiers(self._file, function, "METHOD") + copied + "[]" * extra_dimensions(function)

    def spelled(self, java_type: Type, subject: str) -> str:
        if not is_known(java_type):
            raise Refusal(f"the type of {subject} is not written out, and cannot be worked out without a compiler")
        self._note(java_type, subject)
        try:
            return self._speller.spelled(java_type)
        except UnspellableError:
            raise Refusal(f"the type of {subject} has no name that a new method could use") from None

    def can_spell(self, java_type: Type) -> bool:
        try:
            TypeWriter(self._file, self._place).spelled(java_type, "")
        except Refusal:
            return False
        return True

    def _widened(self, local: Local, bound: Type) -> str:
        """For a variable whose own type has no name."""
        for use in self._file.flow_of(self._member).uses[local]:
            cast = use.with_parentheses().parent
            if cast.kind == "cast_expression" and self._file.types.of(cast) == bound:
                raise Refusal(f"the cast of {local.name} at line {cast.line} would become redundant")
        return self.spelled(bound, local.name)

    def _copied(self, written: Node, subject: str) -> str:
        local_names = {node.name for node in self._file.names.locals_of(self._member).classes}
        if any(node.text in local_names for node in written.walk() if node.kind == "type_identifier"):
            raise Refusal(f"the type of {subject} is a local class, which a new method cannot see")
        return written.plain_text

    def warnings_for(self, java_type: Type) -> set[str]:
        """Those that javac gives wherever the type is written."""
        classes = [part for part in parts_of(java_type) if isinstance(part, ClassType)]
        warnings = {"rawtypes" for part in classes if part.is_raw}
        foreign = (part.declared.declaration for part in classes if part.declared.names is not self._file.names)
        for declaration in foreign:
            if declaration and declaration.is_deprecated:
                marks = (node.code for node in declaration.annotations if annotation_name(node) == "Deprecated")
                warnings.add("removal" if any("true" in mark for mark in marks) else "deprecation")
        return warnings

    def _note(self, java_type: Type, subject: str) -> None:
        for part in parts_of(java_type):
            if isinstance(part, ClassType) and part.declared.is_local and self._member.holds(part.declared.body):
                raise Refusal(f"the type of {subject} is a local or anonymous class, which a new method cannot see")
        self.suppressions |= self.warnings_for(java_type)
