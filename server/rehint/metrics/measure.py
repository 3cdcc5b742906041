"""Measures one file. The editor, the command line and the trainer all come through here."""

from rehint.metrics import annotations
from rehint.metrics.attributes import design_attributes
from rehint.metrics.groups import separable_groups
from rehint.metrics.outline import TypeOutline, outline, package_of
from rehint.metrics.records import FileMeasure, JavaClass, Problem
from rehint.metrics.references import References
from rehint.metrics.shape import shape_of
from rehint.metrics.source import Source, last_line_of, parse


def measure(text: str, file_name: str, *, design: bool = False, groups_from: int | None = 0) -> FileMeasure:
    """Never raises on bad source. The design attributes take about twice as long again as the shape.

    Separable groups are dear too, and are only looked for in classes of at least `groups_from` lines.
    """
    if "\0" in text[:4]:
        return FileMeasure([], Problem(1, "not UTF-8 text (UTF-16, or binary); save it as UTF-8"))
    source = parse(text, coarse=not design)
    references = References(source) if design else None
    classes = [_measure_class(source, declared, references, groups_from) for declared in outline(source, file_name)]
    problem = Problem(source.error_line, source.error) if source.error_line else None
    return FileMeasure(classes, problem, package_of(source), references.imports() if references else [])


def _measure_class(
    source: Source, declared: TypeOutline, references: References | None, groups_from: int | None
) -> JavaClass:
    metrics, members, repeats, direct_members = shape_of(source, declared)
    mentioned, supertypes = [], []
    if references:
        mentioned, supertypes = references.mentioned_by(declared), references.supertypes_of(declared)
        metrics |= design_attributes(source, declared, metrics, mentioned)
    wants_groups = groups_from is not None and metrics["loc"] >= groups_from
    return JavaClass(
        name=declared.name,
        kind=declared.kind,
        line=declared.line,
        end_line=last_line_of(declared.node),
        suppressed=annotations.has(annotations.SUPPRESSED, source, declared.node),
        metrics=metrics,
        members=members,
        references=mentioned,
        supertypes=supertypes,
        repeats=repeats,
        groups=separable_groups(source, declared) if wants_groups else None,
        direct_members=direct_members,
    )
