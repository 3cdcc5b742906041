"""Extract Method: a run of statements becomes a private method, and a call takes its place."""

import re
from collections.abc import Iterator, Sequence

from rehint.edits.change import Edit, applied, overlap, replacement, statement_deletion
from rehint.edits.style import reindented
from rehint.refactorings.boundary import Boundary, Ending, boundary_of
from rehint.refactorings.final_return import removal_if_unreached
from rehint.refactorings.handover import handover_for
from rehint.refactorings.local_constants import needs_constant
from rehint.refactorings.new_method import NewMethod
from rehint.refactorings.outcome import Refactored, Refusal, verified
from rehint.refactorings.presets import is_idle_declaration, with_presets
from rehint.refactorings.selection import Selection
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local
from rehint.syntax.declarations import VariableDeclaration
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, If, Jump, following, is_bare_body

_EXCUSES_A_TYPE = re.compile(r'SuppressWarnings.*"(?:rawtypes|deprecation|removal)"', re.DOTALL)


def extract_method(file: JavaFile, selection: Selection, name: str) -> Refactored:
    return Extraction(file, selection).named(name)


class Extraction:
    """Making one checks that the statements can be extracted, or raises a `Refusal`."""

    def __init__(self, file: JavaFile, selection: Selection, boundary: Boundary | None = None) -> None:
        if file.tree.flaw:
            raise Refusal(file.tree.flaw)
        self.file = file
        self.selection = selection
        boundary = boundary or with_presets(boundary_of(file.flow_around(selection.first), selection.statements))
        self.boundary = boundary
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

    @property
    def declares_a_result(self) -> bool:
        """Whether its call gives a value or null, which takes a new variable in the host."""
        return self.boundary.ending is Ending.MAY_JUMP and self.handover.verdict is None

    @property
    def is_self_contained(self) -> bool:
        """Whether the call is all that changes in the host, which leaves its other extractions valid."""
        boundary = self.boundary
        # The last extraction that takes such a variable has to remove its declaration.
        takes_a_variable = any(map(is_idle_declaration, boundary.temporaries))
        touches_more = (
            boundary.final_return or boundary.left_behind or takes_a_variable or any(self._unused_declarations())
        )
        return self.method.is_self_contained and not (self.declares_a_result or touches_more)

    def named(self, name: str) -> Refactored:
        return verified(self.file, self.edits(name), [self.method.host], name)

    def edits(self, name: str) -> list[Edit]:
        return [*self.call_edits(name), *self.method.edits(name, self.body())]

    def body(self, replacements: Sequence[Edit] = (), comment_deletions: Sequence[Edit] = ()) -> str:
        """Of the new method."""
        selection, method, tree = self.selection, self.method, self.file.tree
        edits = [*replacements, *self.handover.edits, *self._idle_declarations_removed()]
        direct = self._direct_return()
        opening = []
        for local in self.boundary.scratch:
            if local in self.boundary.presets and local.initializer:
                opening.append(f"{self._declarations[local]} = {local.initializer.text};")
                continue
            if direct and all(direct.start <= use.start < direct.end for use in self._uses_inside(local)):
                continue
            first = self._first_assignment(local)
            if first and not (direct and direct.start == first.start):
                edits.append(Edit(first.start, first.end, self._declarations[local]))
            else:
                opening.append(f"{self._declarations[local]};")
        edits += filter(None, [direct])
        edits += [deletion for deletion in comment_deletions if not overlap([deletion, *edits])]
        moved = applied(tree.text, edits, selection.start, selection.end).strip()
        moved = reindented(moved, self._old_indent(), method.body_indent)
        closing = "" if direct else self.handover.closing
        return method.style.joined(list(filter(None, [*opening, moved, closing])), method.body_indent)

    def call_edits(self, name: str, arguments: Sequence[str] | None = None, comments: Sequence[str] = ()) -> list[Edit]:
        """What changes in the host. The `comments` go above the call."""
        selection, style, tree = self.selection, self.method.style, self.file.tree
        is_bare = is_bare_body(selection.first)
        indent = tree.indent_at(selection.first.parent.start if is_bare else selection.start) + style.step * is_bare
        unused = list(self._unused_declarations())
        statements = [*comments, *(f"{self._declared_in_host(local)};" for local in self.boundary.left_behind)]
        statements += self.handover.calling(
            lambda before, after: self.method.call(name, before, after, indent, arguments),
            self._receiver(unused),
            indent,
        )
        return [
            *(statement_deletion(local.declaration) for local in unused),
            self._replaced_by(statements, indent),
            *self._removals,
        ]

    def _replaced_by(self, statements: Sequence[str], indent: str) -> Edit:
        selection, style, tree = self.selection, self.method.style, self.file.tree
        first, start, end = selection.first, selection.start, selection.end
        text = style.joined(statements, indent)
        declares_nothing = not (self.boundary.output and selection.holds(self.boundary.output.node))
        if len(statements) == 1 and declares_nothing and self._fills_a_lone_block() and text.endswith(";"):
            return Edit(first.parent.start, first.parent.end, text)
        had_braces = isinstance(first, Block) or (isinstance(first, If) and isinstance(first.parent, If))
        # Without braces, an `if` could take the `else` of the one around it.
        if is_bare_body(first) and (had_braces or len(statements) > 1 or re.match(r"if\b", text)):
            block = style.block(text, tree.indent_at(first.parent.start))
            has_comment_in_front = bool(tree.comments_before(start))
            return (
                Edit(start, end, block.lstrip()) if has_comment_in_front else Edit(tree.code_before(start), end, block)
            )
        return replacement(tree, start, end, text + " " * (tree.text[end : end + 1] not in "\r\n \t}"))

    def _fills_a_lone_block(self) -> bool:
        """Its braces only kept its variables to itself."""
        selection, tree = self.selection, self.file.tree
        block = selection.first.parent
        if not (block.kind == block.parent.kind == "block"):
            return False
        around = tree.text[block.start + 1 : selection.start] + tree.text[selection.end : block.end - 1]
        return not around.strip()

    def _check(self) -> None:
        selection, boundary = self.selection, self.boundary
        if len(selection.statements) == 1 and isinstance(selection.first, Jump) and not selection.first.value:
            raise Refusal("there is nothing here but a jump")
        staying = [local.declaration for local in self._declared_only_for_later()]
        if all(statement in staying for statement in selection.statements):
            raise Refusal("there is nothing here but what later code needs declared")
        if final := boundary.final_return:
            for local in boundary.flow.member.among(boundary.flow.member.effects(final).read):
                if needs_constant(self.file, local, final.children):
                    raise Refusal(f"line {final.line} needs {local.name} to be a constant")
        for local in (*boundary.left_behind, *filter(None, [boundary.output])):
            if selection.holds(local.node):
                self._check_outliving(local)
        for local in boundary.flow.member.among(boundary.effects.written & ~boundary.effects.declared):
            if local.declaration.kind == "catch_formal_parameter" and local is not boundary.output:
                raise Refusal(f"it assigns the caught exception {local.name}, which decides what a rethrow throws")

    def _check_outliving(self, local: Local) -> None:
        """Of a variable that is declared here and used later."""
        later = [use for use in self.boundary.flow.member.uses[local] if use.start >= self.selection.end]
        if needs_constant(self.file, local, later):
            raise Refusal(f"later code needs {local.name} to be a constant, which the result of a call is not")
        holder = self.selection.first.parent
        if local.is_pattern and not (isinstance(holder, Block) and holder.has_braces):
            raise Refusal(f"the pattern variable {local.name} is used after these lines")

    def _idle_declarations_removed(self) -> Iterator[Edit]:
        text, limit = self.file.tree.text, self.selection.end
        for local in self._declared_only_for_later():
            yield Edit(local.declaration.start, limit - len(text[local.declaration.end : limit].lstrip()), "")

    def _declared_only_for_later(self) -> Iterator[Local]:
        """Their declarations stay in the host. One that a comment introduces is not taken from under it."""
        tree = self.file.tree
        for local in self.boundary.left_behind:
            start = max(self.selection.start, tree.code_before(local.declaration.start))
            is_introduced = any(tree.starts_line(at) for at, _ in tree.comments_between(start, local.declaration.start))
            if is_idle_declaration(local) and not (is_introduced or self._uses_inside(local)):
                yield local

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
        statement = assignment.parent
        is_plain = assignment.operator == "=" and assignment.children[0] is name
        stands_alone = statement.kind == "expression_statement" and statement in self.selection.statements
        return name if is_plain and stands_alone and not any(map(assignment.holds, later)) else None

    def _direct_return(self) -> Edit | None:
        """`return value;` in place of a last statement that only stores the value."""
        output, last = self.boundary.output, self.selection.last
        if output is None or self.boundary.ending is not Ending.COMPLETES:
            return None
        value = self._value_stored(last, output)
        if not value or value.kind == "array_initializer" or self.file.tree.comments_between(last.start, value.start):
            return None
        return Edit(last.start, value.start, "return ")

    def _value_stored(self, statement: Node, local: Local) -> Node | None:
        if isinstance(statement, VariableDeclaration):
            is_plain = statement.names == [local.node] and not statement.annotations and not self._uses_inside(local)
            return local.initializer if is_plain and len(statement.fields("declarator")) == 1 else None
        if statement.kind == "expression_statement" and (assignment := statement.children[0]).operator == "=":
            return assignment.children[1] if assignment.children[0] in self._uses_inside(local) else None
        return None

    def _unused_declarations(self) -> Iterator[Local]:
        """Those that the host no longer needs: the variable moves, or is declared with the call."""
        selection, uses = self.selection, self.boundary.flow.member.uses
        for local in self.boundary.scratch:
            if not is_idle_declaration(local):
                continue
            if local is self.boundary.output:
                if self._can_be_declared_with_the_call(local):
                    yield local
            elif all(map(selection.holds, uses[local])):
                yield local
        for local in self.method.constants:
            if is_idle_declaration(local) and all(map(selection.holds, uses[local])):
                yield local

    def _can_be_declared_with_the_call(self, local: Local) -> bool:
        declaration, first, tree = local.declaration, self.selection.first, self.file.tree
        if following(declaration) is first:
            return True
        is_used_before = any(use.start < first.start for use in self.boundary.flow.member.uses[local])
        is_explained = tree.comments_before(declaration.start)
        return declaration.parent is first.parent and not (is_used_before or is_explained)

    def _receiver(self, unused: list[Local]) -> str:
        """What stands before the call that gives the result."""
        output = self.boundary.output
        if output is None:
            return ""
        if not (self.selection.holds(output.node) or output in unused):
            return f"{output.name} = "
        return f"{self._declared_in_host(output)} = "

    def _declared_in_host(self, local: Local) -> str:
        written, is_output = local.written_type, local is self.boundary.output
        keeps_var = is_output and written and written.text == "var" and not (local.is_pattern or self.method.is_generic)
        annotations = local.declaration.annotations if isinstance(local.declaration, VariableDeclaration) else []
        suppressions = [node.plain_text for node in annotations if _EXCUSES_A_TYPE.search(node.text)]
        declared = f"var {local.name}" if keeps_var else self._declarations[local]
        return " ".join([*suppressions, *["final"] * (is_output and local.is_final), declared])
