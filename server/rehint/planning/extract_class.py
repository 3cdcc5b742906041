"""Proposes groups of members to move to a class of their own."""

from collections.abc import Iterable, Iterator

from rehint.metrics.class_graph import Part, parts_of
from rehint.metrics.groups import clean_groups
from rehint.metrics.outline import outline
from rehint.metrics.records import JavaClass
from rehint.metrics.source import parse
from rehint.planning.class_names import class_names
from rehint.planning.proposals import ExtractClass
from rehint.planning.subject import Subject
from rehint.syntax.text import readable


def class_extractions(subject: Subject, java_class: JavaClass) -> Iterator[ExtractClass]:
    source = parse(readable(subject.file.tree.text))
    owners = [
        own for own in outline(source, subject.file_name) if (own.name, own.line) == (java_class.name, java_class.line)
    ]
    before = subject.scored(java_class.metrics)
    for group in clean_groups(parts_of(source, owners[0])) if owners else ():
        spans = sorted(span for part in group.parts for span in part.spans)
        moved = {line for first, last in spans for line in range(first, last + 1)}
        rest = [line for number, line in enumerate(subject.file.tree.lines, 1) if number not in moved]
        if (remaining := subject.measured_as("\n".join(rest), java_class.name)) is None:
            continue
        after = subject.scored(remaining.metrics)
        if after.probability < before.probability:
            fields = _names(part for part in group.parts if part.is_field)
            methods = [part for part in sorted(group.parts, key=lambda p: (-p.lines, p.spans)) if not part.is_field]
            yield ExtractClass(
                class_name=java_class.name,
                name=[*class_names(java_class.name, [method.name for method in methods], fields), "Support"][0],
                alternatives=[],
                lines_moved=group.lines,
                before=before,
                after=after,
                fields=fields,
                methods=[method.name for method in methods],
                exposed=[method.name for method in methods if not method.is_private],
                spans=spans,
                callers=_names(group.callers),
                needs=_names(group.needs),
            )


def _names(parts: Iterable[Part]) -> list[str]:
    return [part.name for part in sorted(parts, key=lambda part: (part.spans, part.name))]
