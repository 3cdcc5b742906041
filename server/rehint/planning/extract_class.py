"""Proposes groups of members to move to a class of their own. The gain and the cost are those of the real edit."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from rehint.metrics.class_graph import Part
from rehint.metrics.groups import Group, OldClass
from rehint.metrics.outline import outline
from rehint.metrics.records import JavaClass
from rehint.metrics.source import parse
from rehint.planning.group_ranking import proposed_groups
from rehint.planning.members import name_of
from rehint.planning.mend_group import extraction_from, free_names
from rehint.planning.proposals import ExtractClass
from rehint.planning.subject import Subject
from rehint.refactorings.outcome import Refusal
from rehint.syntax.text import readable

MOST_GROUPS = 2


def class_extractions(subject: Subject, java_class: JavaClass) -> Iterator[ExtractClass]:
    """Those that rehint can make come first."""
    source = parse(readable(subject.file.tree.text))
    place = java_class.name, java_class.line
    for owner in (owner for owner in outline(source, subject.file_name) if (owner.name, owner.line) == place):
        groups = islice(proposed_groups(OldClass(source, owner)), MOST_GROUPS)
        proposals = (
            _carried_out(subject, sketch) for group in groups if (sketch := _sketch(subject, java_class, group))
        )
        yield from sorted(proposals, key=lambda proposal: proposal.obstacle is not None)


def _sketch(subject: Subject, java_class: JavaClass, group: Group) -> ExtractClass | None:
    """As if the members were just deleted."""
    spans = sorted(span for part in group.parts for span in part.spans)
    moved = {line for first, last in spans for line in range(first, last + 1)}
    rest = [line for number, line in enumerate(subject.file.tree.lines, 1) if number not in moved]
    methods, fields = group.plain.methods, group.plain.fields
    is_static = all(part.is_static for part in (*group.fields, *group.needs))
    names = free_names(subject.file, java_class.name, methods, fields, is_static=is_static)
    if not names or (remaining := subject.measured_as("\n".join(rest), java_class.name)) is None:
        return None
    return ExtractClass(
        class_name=java_class.name,
        name=names[0],
        alternatives=names[1:],
        lines_moved=group.lines,
        before=subject.scored(java_class.metrics),
        after=subject.scored(remaining.metrics),
        fields=fields,
        methods=methods,
        exposed=[method.name for method in group.methods if not method.is_private],
        spans=spans,
        callers=_names(group.callers),
        needs=_names({used for part in group.parts for used in part.uses - group.parts}),
    )


def _carried_out(subject: Subject, sketch: ExtractClass) -> ExtractClass:
    try:
        extraction = extraction_from(subject.file, sketch.class_name, sketch.methods, sketch.fields)
        fields, is_static = extraction.moving.field_names, extraction.is_static
        name, *others = free_names(subject.file, sketch.class_name, sketch.methods, fields, is_static=is_static) or [
            sketch.name
        ]
        result = extraction.named(name)
    except Refusal as refusal:
        return replace(sketch, obstacle=readable(str(refusal)))
    except RecursionError:
        return replace(sketch, obstacle="its code is nested too deeply to follow")
    moving, crossings = extraction.moving, extraction.crossings
    remaining = subject.measured_as(result.file.tree.text, sketch.class_name)
    return replace(
        sketch,
        name=name,
        alternatives=others,
        lines_moved=sum(bool(line.strip()) for member in moving.members for line in member.code.splitlines()),
        after=subject.scored(remaining.metrics) if remaining else sketch.after,
        fields=_readable(moving.field_names),
        spans=[(member.line, member.last_line) for member in moving.members],
        callers=_readable(map(name_of, crossings.callers)),
        needs=_readable([*crossings.handed, *crossings.shared]),
        opened=_readable([*crossings.opened, *crossings.reached]),
    )


def _names(parts: Iterable[Part]) -> list[str]:
    return [part.name for part in sorted(parts, key=lambda part: (part.spans, part.name))]


def _readable(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(readable, names)))
