"""A private method that takes over some code of a member: what it may hold, its signature, and where it goes."""

import re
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
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.throws_clause import thrown_types
from rehint.refactorings.type_writer import TypeWriter
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local
from rehint.syntax.declarations import Declaration, Function, TypeDeclaration, annotation_name, member_holding
from rehint.syntax.node import Node

_WORD = re.compile(r"(?<![\w$.])[\w$]+")
_BODY_OPENING = 2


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
            Parameter(local.name, self.writer.of_variable(local), bool(written & flow.bit_of[local]))
            for local in self.inputs
        ]
        self.throws = thrown_types(file, code, self.writer)
        self.result = "void"
        self._predecessor = self.host
        self.local_types: list[str] = []  # that its body declares variables with, beyond the moved code
        if any(local.declaration.kind == "spread_parameter" for local in self.inputs) and self._has("SafeVarargs"):
            self.writer.suppressions.add("varargs")
            if "varargs" not in suppressed_around(code[0]):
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

    def follow(self, sibling: Node | None) -> None:
        """It is to stand after that method, not right after its host."""
        if sibling in self._body.members and sibling:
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
        constants = [
            f"final {self._typed(local)} = {local.initializer.text};" for local in self.constants if local.initializer
        ]
        type_parameters = ", ".join(node.plain_text for node in self._type_parameters())
        words = [
            "private",
            "static" * self.is_static,
            "strictfp" * self._has("strictfp"),
            type_parameters and f"<{type_parameters}>",
            self.result,
            name,
        ]
        header = style.listed(
            " ".join(filter(None, words)),
            [
                f"{'final ' * (self._has_final_parameters and not p.is_assigned)}{p.type} {p.name}"
                for p in self.parameters
            ],
            f" throws {', '.join(self.throws)}" if self.throws else "",
            indent,
            taken=_BODY_OPENING,
        )
        declaration = style.joined([*inherited_annotations(self._code[0], self.writer.suppressions), header], indent)
        declaration += style.block(style.joined([*constants, body], self.body_indent), indent, of_method=True)
        return [
            self._insertion(style.line_end * 2 + indent + declaration),
            *import_edits(self._file.names, self.writer.imports),
        ]

    def _typed(self, local: Local) -> str:
        written = local.written_type
        return f"{written.plain_text if written else 'var'} {local.name}"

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
        """Those of the host that the new method names, and that their bounds name."""
        available = self.host.type_parameters if isinstance(self.host, Function) else []
        if not available:
            return []
        texts = [
            self.result,
            *self.throws,
            *self.local_types,
            *(p.type for p in self.parameters),
            *(node.text for node in self._code),
        ]
        named = {word for text in texts for word in _WORD.findall(text)}
        for _ in available:
            named.update(word for node in available if _name_of(node) in named for word in _WORD.findall(node.text))
        return [node for node in available if _name_of(node) in named]

    def _type_witness(self) -> str:
        """Type arguments, where the call's own arguments might not bring the compiler to the host's."""
        names = list(map(_name_of, self._type_parameters()))
        settled = {word for parameter in self.parameters for word in _WORD.findall(parameter.type)}
        in_lambda = (function := self._code[0].enclosing(Function)) is not None and function.is_lambda
        unsettled = set(_WORD.findall(self.result if in_lambda else "")) - settled
        if (unsettled | {word for thrown in self.throws for word in _WORD.findall(thrown)}).isdisjoint(names):
            return ""
        owner = self._body.parent
        if self.is_static and not isinstance(owner, TypeDeclaration):
            raise Refusal("the call would need type arguments, which takes a class with a name")
        return f"{owner.name if self.is_static and isinstance(owner, TypeDeclaration) else 'this'}.<{', '.join(names)}>"

    def _insertion(self, text: str) -> Edit:
        """After the host, but never among fields, constructors or overloads."""
        tree, members, previous = self._file.tree, self._body.members, self._predecessor
        for member in members[members.index(previous) + 1 :]:
            is_method = isinstance(member, Function) and not member.is_constructor
            is_overload = (
                isinstance(member, Function) and isinstance(self.host, Function) and member.name == self.host.name
            )
            if not is_overload and (
                is_method or isinstance(member, TypeDeclaration) or previous.kind == "method_declaration"
            ):
                break
            previous = member
        at = previous.end
        if previous.kind == "enum_constant":
            declarations = self._body.child("enum_body_declarations")
            at = declarations.start + 1 if declarations else tree.code_before(self._body.end - 1)
            if not declarations:
                return Edit(at, at, ";" + text)
        line_end = tree.end_of_line(tree.line_of(at))
        comments = tree.comments_between(at, tree.code_after(at))
        if not tree.code[at:line_end].strip() and all(end <= line_end or start > line_end for start, end in comments):
            at = line_end
        return Edit(at, at, text)


def _name_of(type_parameter: Node) -> str:
    return (type_parameter.child("type_identifier") or type_parameter).text
