"""Edits the old file of an Extract Class: members go, and delegates and a field for the new object come."""

from collections.abc import Iterator

from rehint.edits.change import Edit, deletion
from rehint.edits.style import style_of
from rehint.refactorings.extract_class_rewording import Rewording, extent_of, leaves_a_delegate
from rehint.syntax.declarations import VariableDeclaration


class OldFile:
    def __init__(self, rewording: Rewording) -> None:
        self._rewording = rewording
        self._moving, self._uses, self._creation = rewording.moving, rewording.uses, rewording.creation
        self._name = rewording.name
        self._tree = self._moving.file.tree
        self._style = style_of(self._tree)
        self._indent = self._tree.indent_at(self._moving.members[0].start)

    def edits(self) -> list[Edit]:
        structural = [*self._removals(), *self._delegates(), *self._creations()]
        taken = [(edit.start, edit.end) for edit in structural]
        taken += [(node.start, node.end) for node in (*self._moving.members, *self._uses.copied)]
        outside = (e for e in self._rewording.edits if not any(start <= e.start < end for start, end in taken))
        return [*structural, *outside]

    def _removals(self) -> Iterator[Edit]:
        tree, creation = self._tree, self._creation
        replaced = self._moving.instance_fields[0] if creation and not creation.follows else None
        runs: list[list[int]] = []  # the first and last line of what goes
        for member, (start, end) in self._rewording.extents.items():
            first, last = tree.line_of(start), tree.line_of(end - 1)
            if member is replaced:
                yield Edit(start, end, self._field_declaration())
            elif leaves_a_delegate(member):
                continue
            elif runs and not "".join(tree.lines[runs[-1][1] : first - 1]).strip():
                runs[-1][1] = last
            else:
                runs.append([first, last])
        for first, last in runs:
            above, below = tree.lines[first - 2].strip(), tree.lines[last].strip()
            if not above and (not below or last + 1 == self._moving.host.body.last_line):
                first -= 1
            elif not below and first - 1 == self._moving.host.body.line:
                last += 1
            yield Edit(tree.start_of_line(first), tree.start_of_line(last + 1), "")
        if creation and creation.follows:
            at = extent_of(creation.follows)[1]
            yield Edit(at, at, self._style.line_end + self._indent + self._field_declaration())

    def _delegates(self) -> Iterator[Edit]:
        style = self._style
        for method in filter(leaves_a_delegate, self._moving.methods):
            target = self._rewording.field if self._creation and "static" not in method.modifiers else self._name
            head = f"{'return ' * (method.part('type').kind != 'void_type')}{target}.{method.name}"
            arguments = [node.names[0].text for node in method.parameters if isinstance(node, VariableDeclaration)]
            body, indent = method.part("body"), self._tree.indent_at(method.start)
            call = style.listed(head, arguments, ";", indent + style.step)
            yield Edit(
                body.start + 1, body.end - 1, f"{style.line_end}{indent}{style.step}{call}{style.line_end}{indent}"
            )

    def _creations(self) -> Iterator[Edit]:
        tree = self._tree
        for site in self._creation.sites if self._creation else ():
            arguments = [
                text if isinstance(text, str) else self._rewording.text(text.start, text.end) for text in site.arguments
            ]
            indent = tree.indent_at(site.after.start)
            is_qualified = any(statement.code.startswith("this") for statement in site.after.parent.children)
            statement = self._style.listed(
                f"{'this.' * is_qualified}{self._rewording.field} = {self._new}", arguments, ";", indent
            )
            yield from (deletion(tree, node.start, node.end) for node in site.assignments if node is not site.after)
            if site.after in site.assignments:
                yield Edit(site.after.start, site.after.end, statement)
            else:
                end = tree.end_of_line(site.after.last_line)
                rest = tree.text[site.after.end : end].strip()
                at = end if not rest or rest.startswith("//") else site.after.end
                yield Edit(at, at, self._style.line_end + indent + statement)

    def _field_declaration(self) -> str:
        variables = ", ".join(variable.name for variable in self._moving.host.own_variables)
        declared = f"private final {self._name}{f'<{variables}>' * self._uses.is_generic} {self._rewording.field}"
        if self._creation is None or self._creation.sites:
            return f"{declared};"
        arguments = [field.names[0].text for field in self._creation.parameters]
        style = self._style
        if style.fits(f"{self._indent}{declared} = {self._new}();"):
            return style.listed(f"{declared} = {self._new}", arguments, ";", self._indent)
        indent = self._indent + style.continuation
        return f"{declared} ={style.line_end}{indent}{style.listed(self._new, arguments, ';', indent)}"

    @property
    def _new(self) -> str:
        return f"new {self._name}{'<>' * self._uses.is_generic}"
