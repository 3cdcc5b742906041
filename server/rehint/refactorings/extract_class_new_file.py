"""Writes the new file of an Extract Class, in the manner of the old one."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from rehint.edits.style import reindented, style_of
from rehint.refactorings.annotations import qualifiers, suppressed_around
from rehint.refactorings.extract_class_members import classes_out_from
from rehint.refactorings.extract_class_rewording import Rewording, leaves_a_delegate
from rehint.syntax.declarations import (
    Declaration,
    VariableDeclaration,
    annotation_name,
    extra_dimensions,
    is_static_member,
)
from rehint.syntax.words import words_of

_SETS_A_DEFAULT = re.compile(r"NullMarked|\w+ByDefault|SuppressLint|TargetApi|RequiresApi")
_LEGAL_NOTICE = re.compile(r"(?i)copyright|licen[sc]e")


class NewFile:
    def __init__(self, rewording: Rewording) -> None:
        self._rewording = rewording
        self._moving, self._uses, self._creation = rewording.moving, rewording.uses, rewording.creation
        self._name = rewording.name
        self._tree = self._moving.file.tree
        self._style = style_of(self._tree)

    def text(self) -> str:
        """With all of the old file's imports."""
        style, line_end = self._style, self._style.line_end
        moving = self._moving
        statics = [field for field in moving.fields if is_static_member(field)]
        handed = [f"private final {self._typed(field, 'FIELD')};" for field in self._uses.handed.values()]
        sections = [
            *(self._rewording.text(logger.start, logger.end) for logger in self._uses.loggers.values()),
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
        header += self._rewording.text(parameters.start, parameters.end) if parameters else ""
        header += line_end if is_alone else " "
        declaration = f"{header}{{{line_end}{lead}{style.step}{body}{line_end}}}"
        return self._preamble() + line_end.join([*self._class_comment(), *self._annotations(), declaration, ""])

    def _preamble(self) -> str:
        tree, imports = self._tree, self._moving.file.names.imports
        headers = [node for node in tree.root.children if node.kind in ("package_declaration", "import_declaration")]
        if headers:
            end = headers[-1].end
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
        sentence = f"The {' '.join(words_of(self._name))} of {{@link {self._rewording.host_path}}}."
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
        header = style.listed(
            self._name, [self._typed(field, "PARAMETER") for field in fields], "", style.step, taken=2
        )
        body = style.joined([f"this.{f.names[0].text} = {f.names[0].text};" for f in fields], style.step * 2)
        return [header + style.block(body, style.step, of_method=True)]

    def _typed(self, field: VariableDeclaration, target: str) -> str:
        file = self._moving.file
        are_imported = all(annotation_name(node) in file.names.imports.single for node in field.annotations)
        written = qualifiers(file, field, target) * are_imported + self._rewording.text(
            field.type.start, field.type.end
        )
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
        start, end = self._rewording.extents[member]
        if leaves_a_delegate(member):  # which keeps the documentation
            start, end = member.start, member.end
        return reindented(self._rewording.text(start, end), self._tree.indent_at(member.start), self._style.step)
