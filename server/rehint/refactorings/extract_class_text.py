"""Writes the two files of an Extract Class, in the manner of the old one."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from rehint.edits.change import Edit, applied, deletion
from rehint.edits.style import reindented, style_of
from rehint.edits.wrapping import with_layout_kept
from rehint.refactorings.annotations import suppressed_around
from rehint.refactorings.extract_class_creation import Creation
from rehint.refactorings.extract_class_members import Moving, classes_out_from
from rehint.refactorings.extract_class_uses import Use, Uses
from rehint.refactorings.outcome import Refusal
from rehint.semantics.mentions import Role, mentions, role_of
from rehint.syntax.declarations import (
    Declaration,
    Function,
    VariableDeclaration,
    annotation_name,
    extra_dimensions,
    is_static_member,
    member_holding,
)
from rehint.syntax.node import Node
from rehint.syntax.text import is_java_name
from rehint.syntax.words import words_of

_MEMBER_LINK = re.compile(r"(?:\{@(?:link|linkplain|value)|@see)\s[\s*]*([\w$]*)(?:#([\w$]+))?")
_SETS_A_DEFAULT = re.compile(r"NullMarked|\w+ByDefault|SuppressLint|TargetApi|RequiresApi")
_ONLY_FOR_THE_DELEGATE = ("Override", "VisibleForTesting")
_LEGAL_NOTICE = re.compile(r"(?i)copyright|licen[sc]e")


class MoveWriter:
    def __init__(self, moving: Moving, uses: Uses, creation: Creation | None, name: str) -> None:
        self._moving = moving
        self._uses = uses
        self._creation = creation
        self._name = name
        self._tree = moving.file.tree
        self._style = style_of(self._tree)
        self._extents = {member: extent_of(member) for member in moving.members}
        self._indent = self._tree.indent_at(moving.members[0].start)
        self._field = self._field_name() if creation else ""
        self._word_edits = with_layout_kept(
            self._tree, [*self._redirections(), *self._modifier_edits(), *self._links()]
        )

    def old_file_edits(self) -> list[Edit]:
        structural = [*self._removals(), *self._delegates(), *self._creations()]
        taken = [(edit.start, edit.end) for edit in structural]
        taken += [(member.start, member.end) for member in self._moving.members]
        handed_types = [field.type for field in self._uses.handed.values()]
        taken += [(node.start, node.end) for node in (*handed_types, *self._moving.declaration.type_parameters)]
        outside = (e for e in self._word_edits if not any(start <= e.start < end for start, end in taken))
        return [*structural, *outside]

    def new_file(self) -> str:
        """With all of the old file's imports."""
        style, line_end = self._style, self._style.line_end
        moving = self._moving
        statics = [field for field in moving.fields if is_static_member(field)]
        handed = [f"private final {self._typed(field)};" for field in self._uses.handed.values()]
        sections = [
            *self._paragraphs(statics),
            *([style.joined(handed, style.step)] if handed else []),
            *self._paragraphs(moving.instance_fields),
            *self._constructor(),
            *(self._moved_text(member) for member in (*moving.methods, *moving.types)),
        ]
        body = (line_end * 2 + style.step).join(sections)
        host = moving.declaration
        lead = line_end * (not self._tree.lines[host.body.line].strip())
        is_alone = self._tree.starts_line(host.body.start)
        parameters = host.child("type_parameters") if self._uses.is_generic else None
        header = f"final {'strictfp ' * ('strictfp' in host.modifiers)}class {self._name}"
        header += (self._text(parameters.start, parameters.end) if parameters else "") + (line_end if is_alone else " ")
        declaration = f"{header}{{{line_end}{lead}{style.step}{body}{line_end}}}"
        return self._preamble() + line_end.join([*self._class_comment(), *self._annotations(), declaration, ""])

    def _preamble(self) -> str:
        tree, imports = self._tree, self._moving.file.names.imports
        headers = [node for node in tree.root.children if node.kind in ("package_declaration", "import_declaration")]
        if headers:
            end = tree.end_of_line(headers[-1].last_line)
            end = (
                headers[-1].end
                if tree.code[headers[-1].end : end].strip() or "/*" in tree.text[headers[-1].end : end]
                else end
            )
        else:
            comments = tree.comments_between(0, tree.root.children[0].start)
            end = max((b for a, b in comments if _LEGAL_NOTICE.search(tree.text[a:b])), default=0)
        notice_end = (imports.package_node or tree.root.children[0]).start
        notice = tree.text[: min(end, notice_end)].replace(
            PurePath(self._moving.file.location).name, f"{self._name}.java"
        )
        return notice + tree.text[notice_end:end] + self._style.line_end * 2 * bool(end)

    def _class_comment(self) -> list[str]:
        host = self._moving.declaration
        above = self._tree.text[self._tree.code_before(host.start) : host.start]
        if "/**" not in above or any("private" in around.modifiers for around in classes_out_from(self._moving.host)):
            return []
        sentence = f"The {' '.join(words_of(self._name))} of {{@link {self._host_path}}}."
        return [f"/** {sentence} */"] if re.search(r"/\*\* \S", above) else ["/**", f" * {sentence}", " */"]

    def _annotations(self) -> Iterator[str]:
        for around in classes_out_from(self._moving.host)[::-1]:
            annotations = around.declaration.annotations if around.declaration else []
            yield from (node.plain_text for node in annotations if _SETS_A_DEFAULT.fullmatch(annotation_name(node)))
        values = [f'"{value}"' for value in sorted(suppressed_around(self._moving.host.body) - {"rehint", "serial"})]
        if values:
            yield f"@SuppressWarnings({values[0] if len(values) == 1 else '{' + ', '.join(values) + '}'})"

    def _constructor(self) -> list[str]:
        style = self._style
        if self._creation is None:
            return [f"private {self._name}()" + style.block("", style.step, of_method=True)]
        fields = self._creation.parameters
        if not fields:
            return []
        header = style.listed(self._name, list(map(self._typed, fields)), "", style.step, taken=2)
        body = style.joined([f"this.{f.names[0].text} = {f.names[0].text};" for f in fields], style.step * 2)
        return [header + style.block(body, style.step, of_method=True)]

    def _typed(self, field: VariableDeclaration) -> str:
        written = self._text(field.type.start, field.type.end)
        return f"{written}{'[]' * extra_dimensions(field.names[0].parent)} {field.names[0].text}"

    def _paragraphs(self, fields: Sequence[VariableDeclaration]) -> list[str]:
        """Fields that stood apart still do, if one has a comment."""
        paragraphs: list[list[str]] = []
        for field in fields:
            text = self._moved_text(field)
            if not paragraphs or len((text + paragraphs[-1][-1]).splitlines()) > 1:
                paragraphs.append([])
            paragraphs[-1].append(text)
        return [self._style.joined(paragraph, self._style.step) for paragraph in paragraphs]

    def _moved_text(self, member: Declaration) -> str:
        start, end = self._extents[member]
        if _leaves_a_delegate(member):  # which keeps the documentation
            start, end = member.start, member.end
        return reindented(self._text(start, end), self._tree.indent_at(member.start), self._style.step)

    def _text(self, start: int, end: int) -> str:
        return applied(self._tree.text, [edit for edit in self._word_edits if start <= edit.start < end], start, end)

    def _redirections(self) -> Iterator[Edit]:
        yield from self._uses.qualifications
        for use in self._uses.of_moved:
            is_static = use.is_static or self._creation is None
            yield from (self._inside if self._moving.holds(use.word) else self._from_outside)(use, is_static)

    def _inside(self, use: Use, is_static: bool) -> Iterator[Edit]:
        word, receiver = use.word, use.receiver
        if receiver is None or (receiver.kind == "this" and not is_static):
            return
        is_plain_call = word.parent.kind == "method_invocation" and word.start == receiver.end + 1
        if is_static and is_plain_call and member_holding(word)[0] is self._moving.host.body:
            yield Edit(receiver.start, word.start, "")
        else:
            yield _replacing(receiver, self._name if is_static else f"{self._name}.this")

    def _from_outside(self, use: Use, is_static: bool) -> Iterator[Edit]:
        word, receiver = use.word, use.receiver
        if receiver is None:
            yield Edit(word.start, word.start, f"{self._name if is_static else self._field}.")
        elif is_static:
            if not (use.is_static or receiver.code.endswith("this")):
                raise Refusal(f"line {word.line} calls {word.text}() on another object")
            yield _replacing(receiver, self._name)
        elif (
            receiver.kind == "this" and role_of(word) is Role.SELECTED_METHOD and word.parent.kind == "method_reference"
        ):
            yield _replacing(receiver, self._field)
        else:
            yield Edit(receiver.end, receiver.end, f".{self._field}")

    def _modifier_edits(self) -> Iterator[Edit]:
        outside = {use.word.text for use in self._uses.of_moved if not self._is_taken_along(use.word)}
        for member in self._uses.widened:
            yield from _without(member, {"private"})
        for field in self._moving.fields:
            if any(name.text in outside for name in field.names):
                yield from _without(field, {"private"})
        for method in self._moving.methods:
            is_called = method.name in outside or any(map(_leaves_a_delegate, self._moving.overloads(method.name)))
            yield from _without(method, {"public", "protected", "final", *["private"] * is_called})
            for annotation in method.annotations:
                if annotation_name(annotation) in _ONLY_FOR_THE_DELEGATE:
                    yield Edit(annotation.start, self._tree.code_after(annotation.end), "")
            if self._creation is None and "static" not in method.modifiers:
                listed = method.child("modifiers")
                at = self._tree.code_after(listed.end) if listed else method.start
                yield Edit(at, at, "static ")

    def _is_taken_along(self, word: Node) -> bool:
        """Into the new class, or into its constructor."""
        return self._moving.holds(word) or (self._creation is not None and self._creation.takes_over(word))

    def _links(self) -> Iterator[Edit]:
        """Javadoc's links follow their targets."""
        moving, tree = self._moving, self._tree
        gone = {
            *moving.field_names,
            *(name for name in moving.method_names if not any(map(_leaves_a_delegate, moving.overloads(name)))),
        }
        for link in _MEMBER_LINK.finditer(tree.text):
            owner, member = link[1], link[2]
            if not tree.code[link.start()].isspace():
                continue
            has_moved = any(
                start <= link.start() < end and (not _leaves_a_delegate(m) or m.start <= link.start())
                for m, (start, end) in self._extents.items()
            )
            is_own = owner == moving.declaration.name or (not owner and self._is_in_host(link.start()))
            nested = moving.host.member_types.get(owner)
            if member and is_own and member in gone:
                yield Edit(*link.span(1), "" if has_moved else self._name)
            elif has_moved and member and not owner and member not in moving.method_names:
                yield Edit(*link.span(1), self._host_path)
            elif nested and has_moved != moving.holds(nested):
                yield Edit(link.start(1), link.start(1), f"{self._host_path if has_moved else self._name}.")

    def _is_in_host(self, offset: int) -> bool:
        host = self._moving.declaration
        return self._tree.code_before(host.start) <= offset < host.end

    def _removals(self) -> Iterator[Edit]:
        tree, creation = self._tree, self._creation
        replaced = self._moving.instance_fields[0] if creation and not creation.follows else None
        runs: list[list[int]] = []  # the first and last line of what goes
        for member, (start, end) in self._extents.items():
            first, last = tree.line_of(start), tree.line_of(end - 1)
            if member is replaced:
                yield Edit(start, end, self._field_declaration())
            elif _leaves_a_delegate(member):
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
        for method in filter(_leaves_a_delegate, self._moving.methods):
            target = self._field if self._creation and "static" not in method.modifiers else self._name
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
            arguments = [text if isinstance(text, str) else self._text(text.start, text.end) for text in site.arguments]
            indent = tree.indent_at(site.after.start)
            is_qualified = any(statement.code.startswith("this") for statement in site.after.parent.children)
            statement = self._style.listed(
                f"{'this.' * is_qualified}{self._field} = {self._new}", arguments, ";", indent
            )
            for assignment in site.assignments:
                yield (
                    Edit(assignment.start, assignment.end, statement)
                    if assignment is site.after
                    else deletion(tree, assignment.start, assignment.end)
                )
            if site.after not in site.assignments:
                end = tree.end_of_line(site.after.last_line)
                rest = tree.text[site.after.end : end].strip()
                at = end if not rest or rest.startswith("//") else site.after.end
                yield Edit(at, at, self._style.line_end + indent + statement)

    def _field_declaration(self) -> str:
        variables = ", ".join(variable.name for variable in self._moving.host.own_variables)
        declared = f"private final {self._name}{f'<{variables}>' * self._uses.is_generic} {self._field}"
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

    @property
    def _host_path(self) -> str:
        return ".".join(
            around.declaration.name for around in classes_out_from(self._moving.host)[::-1] if around.declaration
        )

    def _field_name(self) -> str:
        moving = self._moving
        others = [name for name, field in moving.host.fields.items() if "static" not in field.modifiers]
        prefixes = [match[0] for name in others if (match := re.match(r"_|[mf](?=[A-Z])", name))]
        prefix = prefixes[0] if 2 * len(prefixes) > len(others) else ""
        capitals = max(1, len(re.match(r"[A-Z]*(?![a-z])|", self._name)[0]))  # type: ignore[index]
        plain = prefix + (self._name if prefix.isalpha() else self._name[:capitals].lower() + self._name[capitals:])
        for name in (plain, f"{plain}Delegate"):
            is_used = any(
                not moving.holds(word) or any(method.part("parameters").holds(word) for method in moving.methods)
                for word in mentions(self._tree, [name])
            )
            is_inherited = name not in moving.host.fields and moving.file.names.field(moving.host, name)
            if is_java_name(name) and name != self._name and not is_used and not is_inherited:
                return name
        raise Refusal(f"the name {plain} is taken, and the field for the new object needs it")


def extent_of(member: Node) -> tuple[int, int]:
    """With the comments that belong to it: those just above it, and one that ends its last line."""
    tree = member.tree
    start, end = member.start, member.end
    for first, last in reversed(tree.comments_between(tree.code_before(start), start)):
        is_documentation = tree.text.startswith("/**", first) and start == member.start
        is_attached = tree.line_of(start) - tree.line_of(last - 1) <= 1 or is_documentation
        if not (is_attached and tree.starts_line(first)):
            break
        start = first
        if is_documentation:
            break
    for first, last in tree.comments_between(end, tree.code_after(end)):
        if tree.line_of(first) == member.last_line:
            end = last
    if not tree.starts_line(start) or tree.text[end : tree.end_of_line(tree.line_of(end - 1))].strip():
        raise Refusal(f"line {member.line} holds more than one declaration")
    return start, end


def _leaves_a_delegate(member: Declaration) -> bool:
    return isinstance(member, Function) and "private" not in member.modifiers


def _without(member: Declaration, unwanted: set[str]) -> Iterator[Edit]:
    listed, tree = member.child("modifiers"), member.tree
    for word in listed.raw.children if listed else ():
        if word.type in unwanted:
            following = len(tree.text[word.end_byte :][:200]) - len(tree.text[word.end_byte :][:200].lstrip(" \t"))
            yield Edit(word.start_byte, word.end_byte + following, "")


def _replacing(node: Node, text: str) -> Edit:
    return Edit(node.start, node.end, text)
