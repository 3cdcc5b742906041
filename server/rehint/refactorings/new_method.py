"""A private method that takes over some code of a member: what it may hold, its signature, and where it goes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rehint.edits.change import Edit
from rehint.edits.imports import import_edits
from rehint.edits.style import style_of
from rehint.refactorings.annotations import inherited_annotations, suppressed_around
from rehint.refactorings.local_constants import constants_to_repeat, needs_constant
from rehint.refactorings.method_names import objection_to
from rehint.refactorings.movability import check_movable, must_be_static
from rehint.refactorings.nullability import marked_parameter
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.placement import insertion
from rehint.refactorings.throws_clause import thrown_types
from rehint.refactorings.type_parameters import can_be_inferred, name_of, type_parameters_needed
from rehint.refactorings.type_writer import TypeWriter
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local
from rehint.syntax.declarations import Declaration, Function, TypeDeclaration, annotation_name, member_holding
from rehint.syntax.node import Node

_BODY_OPENING = len(" {")
_ALWAYS_STRICT_SINCE = 17


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    type: str
    is_assigned: bool = False


class NewMethod:
    """Making one checks every condition that does not rest on its name."""

    def __init__(self, file: JavaFile, code: Sequence[Node], inputs: Sequence[Local]) -> None:
        self._file = file
        self._code = code
        self._body, self.host = member_holding(code[0])
        check_movable(file, code)
        self.style = style_of(file.tree)
        self.writer = TypeWriter(file, code[0])
        self.is_static = must_be_static(file, code[0])
        flow = file.flow_of(self.host)
        start, end = code[0].start, code[-1].end
        uses = {local: [use for use in flow.uses[local] if start <= use.start < end] for local in inputs}
        self.constants = constants_to_repeat(
            file, [local for local in inputs if needs_constant(file, local, uses[local])]
        )
        self.inputs = [local for local in inputs if local not in self.constants]
        written = 0
        for node in code:
            written |= flow.effects(node).written
        self.parameters = [
            Parameter(
                local.name,
                marked_parameter(file, self.writer.of_variable(local), uses[local]),
                bool(written & flow.bit_of[local]),
            )
            for local in self.inputs
        ]
        self.throws = thrown_types(file, code, self.writer)
        self.result = "void"
        self.is_result_assigned = not (function := code[0].enclosing(Function)) or not function.is_lambda
        self._predecessor = self.host
        self.local_types: list[str] = []  # that its body declares variables with, beyond the moved code
        self.is_strict = self._has("strictfp") and (file.java_release or 0) < _ALWAYS_STRICT_SINCE
        if self.is_strict and not file.java_release:
            self.writer.suppressions.add("strictfp")
        passes_varargs = any(local.declaration.kind == "spread_parameter" for local in self.inputs)
        if passes_varargs and self._has("SafeVarargs") and "varargs" not in suppressed_around(code[0]):
            raise Refusal("passing on the array of a @SafeVarargs method would bring a warning")

    @cached_property
    def indent(self) -> str:
        tree = self._file.tree
        return tree.indent_at(self.host.start) + ("" if tree.starts_line(self.host.start) else self.style.step)

    @property
    def body_indent(self) -> str:
        return self.indent + self.style.step

    @property
    def is_generic(self) -> bool:
        return bool(self._type_parameters())

    @property
    def may_declare_too_much(self) -> bool:
        """Whether its `throws` clause allows for calls that rehint cannot see into."""
        return bool(self.throws) and self._file.exceptions.thrown_by(self._code).unknown_source is not None

    @property
    def is_self_contained(self) -> bool:
        """Whether it needs no import, and no constant of its host."""
        return not (self.writer.imports or self.constants)

    def follow(self, sibling: Node | None) -> None:
        """It is to stand after that method, not right after its host."""
        if sibling and sibling in self._body.members:
            self._predecessor = sibling

    def call(self, name: str, before: str, after: str, indent: str, arguments: Sequence[str] | None = None) -> str:
        """With the text that goes around it on its line."""
        passed = [parameter.name for parameter in self.parameters] if arguments is None else arguments
        taken = 0 if after else len("if () {")
        return self.style.listed(before + self._type_witness() + name, passed, after, indent, taken=taken)

    def edits(self, name: str, body: str) -> list[Edit]:
        """What declares it. `body` is indented for its place, but for the first line."""
        if objection := objection_to(name, self._file, self._code[0]):
            raise Refusal(objection)
        style, indent = self.style, self.indent
        annotations = inherited_annotations(self._code, self.writer.suppressions)
        statements = [*map(_repeated, self.constants), body]
        declaration = style.joined([*annotations, self._header(name)], indent)
        declaration += style.block(style.joined(statements, self.body_indent), indent, of_method=True)
        return [
            insertion(self._body, self.host, self._predecessor, style.line_end * 2 + indent + declaration),
            *import_edits(self._file.names, self.writer.imports),
        ]

    def _header(self, name: str) -> str:
        type_parameters = ", ".join(node.plain_text for node in self._type_parameters())
        modifiers = ["private", "static" * self.is_static, "strictfp" * self.is_strict]
        words = [*modifiers, type_parameters and f"<{type_parameters}>", self.result, name]
        parameters = [
            f"{'final ' * (self._has_final_parameters and not p.is_assigned)}{p.type} {p.name}" for p in self.parameters
        ]
        throws = f" throws {', '.join(self.throws)}" if self.throws else ""
        return self.style.listed(" ".join(filter(None, words)), parameters, throws, self.indent, taken=_BODY_OPENING)

    def _has(self, word: str) -> bool:
        host = self.host
        return isinstance(host, Declaration) and word in host.modifiers | set(map(annotation_name, host.annotations))

    @cached_property
    def _has_final_parameters(self) -> bool:
        declared = self.host.parameters if isinstance(self.host, Function) else []
        if not declared:  # then the other methods tell
            methods = (member for member in self._body.members if isinstance(member, Function) and member.body)
            declared = [node for method in methods for node in method.parameters]
        return 2 * sum(isinstance(node, Declaration) and "final" in node.modifiers for node in declared) > len(declared)

    def _type_parameters(self) -> list[Node]:
        types = [self.result, *self.throws, *self.local_types, *(parameter.type for parameter in self.parameters)]
        return type_parameters_needed(self.host, types, self._code)

    def _type_witness(self) -> str:
        """Type arguments, where the call's own arguments might not bring the compiler to the host's."""
        names = list(map(name_of, self._type_parameters()))
        loose = [] if self.is_result_assigned else [self.result]
        if can_be_inferred(names, (parameter.type for parameter in self.parameters), loose, self.throws):
            return ""
        if not self.is_static:
            return f"this.<{', '.join(names)}>"
        if not isinstance(owner := self._body.parent, TypeDeclaration):
            raise Refusal("the call would need type arguments, which takes a class with a name")
        return f"{owner.name}.<{', '.join(names)}>"


def _repeated(constant: Local) -> str:
    written, value = constant.written_type, constant.initializer
    assert written and value, constant.name
    return f"final {written.plain_text} {constant.name} = {value.text};"
