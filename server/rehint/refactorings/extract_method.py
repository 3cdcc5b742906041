"""Extract Method: a run of statements becomes a private method, and a call takes its place."""

import re
from collections.abc import Iterator, Sequence

from rehint.edits.change import Edit, applied, deletion
from rehint.edits.style import reindented
from rehint.refactorings.boundary import Boundary, Ending, boundary_of
from rehint.refactorings.final_return import removal_if_unreached
from rehint.refactorings.handover import handover_for
from rehint.refactorings.local_constants import needs_constant
from rehint.refactorings.new_method import NewMethod
from rehint.refactorings.outcome import Refactored, Refusal, verified
from rehint.refactorings.selection import Selection
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local
from rehint.syntax.declarations import VariableDeclaration
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, If, Jump, following

_TRIVIAL_VALUE = re.compile(r'null|true|false|-?[\d.]+[LlFfDd]?|""')


def extract_method(file: JavaFile, selection: Selection, name: str) -> Refactored:
    return Extraction(file, selection).named(name)


class Extraction:
    """Making one checks that the statements can be extracted, or raises a `Refusal`."""

    def __init__(self, file: JavaFile, selection: Selection, boundary: Boundary | None = None) -> None:
        if file.tree.flaw:
            raise Refusal(file.tree.flaw)
        self.file = file
        self.selection = selection
        self.boundary = boundary = boundary or boundary_of(file.flow_around(selection.first), selection.statements)
        self._check()
        final = boundary.final_return
        self._removals = removal_if_unreached(boundary.flow, selection.first, selection.last, final) if final else []
        thrown = selection.last.children[:1] if boundary.ending is Ending.THROWS else [selection.last]
        self.method = NewMethod(file, [*selection.statements[:-1], *thrown], boundary.inputs)
        self.handover = handover_for(file, boundary, self.method)
        writer = self.method.writer
        self._declarations = {
            local: f"{writer.of_variable(local, 'LOCAL_VARIABLE')} {local.name}"
            for local in (*boundary.scratch, *boundary.left_behind, *filter(None, [boundary.output]))
        }
        self.method.local_types += [self._declarations[local] for local in boundary.scratch]

    def named(self, name: str) -> Refactored:
        return verified(self.file, self.edits(name), [self.method.host], name)

    def edits(self, name: str) -> list[Edit]:
        return [*self.call_edits(name), *self.method.edits(name, self.body())]

    def body(self, replacements: Sequence[Edit] = ()) -> str:
        """Of the new method."""
        selection, style, tree = self.selection, self.method.style, self.file.tree
        indent = self._old_indent()
        edits, blank = [*replacements, *self.handover.edits], list(self.boundary.scratch)
        closing = [self.handover.closing] if self.handover.closing else []
        if direct := self._direct_return():
            edits.append(direct)
            closing = []
            blank = [
                local
                for local in blank
                if not all(direct.start <= use.start < direct.end for use in self._uses_inside(local))
            ]
        for local in list(blank):
            if (first := self._first_assignment(local)) and not (direct and direct.start == first.start):
                edits.append(Edit(first.start, first.end, self._declarations[local]))
                blank.remove(local)
        for local in self.boundary.left_behind:
            if _is_idle_declaration(local) and not self._uses_inside(local):
                edits.append(
                    Edit(local.declaration.start, _end_of_blanks(tree.text, local.declaration.end, selection.end), "")
                )
        moved = applied(tree.text, edits, selection.start, selection.end).strip()
        moved = reindented(moved, indent, self.method.body_indent)
        statements = [*(f"{self._declarations[local]};" for local in blank), moved, *closing]
        return style.joined(statements, self.method.body_indent)

    def call_edits(self, name: str, arguments: Sequence[str] | None = None) -> list[Edit]:
        """What changes in the host."""
        selection, style, tree = self.selection, self.method.style, self.file.tree
        holder = selection.first.parent
        is_bare = not isinstance(holder, Block)
        outer_indent = tree.indent_at(holder.start if is_bare else selection.start)
        indent = outer_indent + style.step * is_bare
        unused = list(self._unused_declarations())
        receiver = self._receiver(unused)
        statements = [f"{self._declarations[local]};" for local in self.boundary.left_behind]
        statements += self.handover.calling(
            lambda before, after: self.method.call(name, before, after, indent, arguments), receiver, indent
        )
        call = style.joined(statements, indent)
        start = selection.start
        is_else_if = isinstance(holder, If) and isinstance(selection.first, If | Block)
        if is_bare and (
            is_else_if or isinstance(selection.first, Block) or len(statements) > 1 or call.startswith("if")
        ):
            call = style.block(call, outer_indent)
            if tree.text[tree.code_before(start) : start].strip():  # a comment stays in front of the brace
                call = call.lstrip()
            else:
                start = tree.code_before(start)
        elif tree.text[selection.end : selection.end + 1] not in "\r\n \t}":
            call += " "
        return [
            *(deletion(tree, local.declaration.start, local.declaration.end) for local in unused),
            Edit(start, selection.end, call),
            *self._removals,
        ]

    def _check(self) -> None:
        selection, boundary = self.selection, self.boundary
        if len(selection.statements) == 1 and isinstance(selection.first, Jump) and not selection.first.value:
            raise Refusal("there is nothing here but a jump")
        flow, final = boundary.flow.member, boundary.final_return
        for local in flow.among(flow.effects(final).read) if final else ():
            if final and needs_constant(self.file, local, final.children):
                raise Refusal(f"line {final.line} needs {local.name} to be a constant")
        holder = selection.first.parent
        for local in (*boundary.left_behind, *filter(None, [boundary.output])):
            later = [use for use in boundary.flow.member.uses[local] if use.start >= selection.end]
            if selection.holds(local.node) and needs_constant(self.file, local, later):
                raise Refusal(f"later code needs {local.name} to be a constant, which the result of a call is not")
            if (
                local.is_pattern
                and selection.holds(local.node)
                and not (isinstance(holder, Block) and holder.has_braces)
            ):
                raise Refusal(f"the pattern variable {local.name} is used after these lines")
        if caught := next((v for v in boundary.scratch if v.declaration.kind == "catch_formal_parameter"), None):
            raise Refusal(f"it assigns the caught exception {caught.name}, which decides what a rethrow throws")

    def _old_indent(self) -> str:
        tree = self.file.tree
        starts = (self.selection.start, *(statement.start for statement in self.selection.statements))
        return tree.indent_at(next((start for start in starts if tree.starts_line(start)), starts[0]))

    def _uses_inside(self, local: Local) -> list[Node]:
        return [use for use in self.boundary.flow.member.uses[local] if self.selection.holds(use)]

    def _first_assignment(self, local: Local) -> Node | None:
        """The name in `x = ...;`, if that is the first mention and could as well be the declaration."""
        name, *later = self._uses_inside(local)
        assignment = name.parent
        is_plain = (
            assignment.operator == "=" and assignment.children[0] is name and not any(map(assignment.holds, later))
        )
        return (
            name
            if is_plain
            and assignment.parent in self.selection.statements
            and assignment.parent.kind == "expression_statement"
            else None
        )

    def _direct_return(self) -> Edit | None:
        """`return value;` in place of a last statement that only stores the value."""
        output, last = self.boundary.output, self.selection.last
        if output is None or self.boundary.ending is not Ending.COMPLETES:
            return None
        if isinstance(last, VariableDeclaration) and last.names == [output.node] and not last.annotations:
            value = output.initializer
        elif last.kind == "expression_statement" and (assignment := last.children[0]).operator == "=":
            value = assignment.children[1] if assignment.children[0] in self._uses_inside(output) else None
        else:
            return None
        if (
            value is None
            or value.kind == "array_initializer"
            or self.file.tree.comments_between(last.start, value.start)
        ):
            return None
        if last.kind != "expression_statement" and self._uses_inside(output):
            return None
        return Edit(last.start, value.start, "return ")

    def _unused_declarations(self) -> Iterator[Local]:
        """Those that the host no longer needs: the variable moves, or is declared with the call."""
        selection, uses = self.selection, self.boundary.flow.member.uses
        for local in self.boundary.scratch:
            if not _is_idle_declaration(local):
                continue
            if local is self.boundary.output:
                if following(local.declaration) is selection.first:
                    yield local
            elif all(map(selection.holds, uses[local])):
                yield local

    def _receiver(self, unused: list[Local]) -> str:
        """What stands before the call that gives the result."""
        output = self.boundary.output
        if output is None:
            return ""
        if not (self.selection.holds(output.node) or output in unused):
            return f"{output.name} = "
        written = output.written_type
        is_inferred = written and written.text == "var" and not output.is_pattern
        declared = f"var {output.name}" if is_inferred and not self.method.is_generic else self._declarations[output]
        return f"{'final ' * output.is_final}{declared} = "


def _is_idle_declaration(local: Local) -> bool:
    """A statement of its own that declares nothing else, and computes nothing."""
    declaration, value = local.declaration, local.initializer
    if not (isinstance(declaration, VariableDeclaration) and isinstance(declaration.parent, Block)):
        return False
    is_trivial = value is None or _TRIVIAL_VALUE.fullmatch(value.text) is not None
    return is_trivial and len(declaration.names) == 1 and not declaration.annotations


def _end_of_blanks(text: str, start: int, limit: int) -> int:
    return limit - len(text[start:limit].lstrip())
