"""Measures one file. The editor, the command line and the trainer all come through here."""

import re

from rehint.metrics.attributes import design_attributes
from rehint.metrics.code import literal_in_code
from rehint.metrics.outline import TypeOutline, outline, package_of
from rehint.metrics.records import FileMeasure, JavaClass, Problem
from rehint.metrics.references import References
from rehint.metrics.shape import header_code, shapes
from rehint.metrics.source import Source, last_line_of, parse

_SUPPRESSION = re.compile(rb"SuppressWarnings\s*\([^)]*" + literal_in_code("rehint"))


def measure(text: str, file_name: str, *, design: bool = False) -> FileMeasure:
    """Never raises on bad source. The design attributes take about twice as long again as the shape."""
    if "\0" in text[:4]:
        return FileMeasure([], Problem(1, "not UTF-8 text (UTF-16, or binary); save it as UTF-8"))
    source = parse(text, coarse=not design)
    references = References(source) if design else None
    classes = [_measure_class(source, declared, references) for declared in outline(source, file_name)]
    problem = Problem(source.error_line, source.error) if source.error_line else None
    return FileMeasure(classes, problem, package_of(source), references.imports() if references else [])


def _measure_class(source: Source, declared: TypeOutline, references: References | None) -> JavaClass:
    metrics, members = shapes(source, declared)
    mentioned, supertypes = [], []
    if references:
        mentioned, supertypes = references.mentioned_by(declared), references.supertypes_of(declared)
        metrics |= design_attributes(source, declared, metrics, mentioned)
    return JavaClass(
        name=declared.name,
        kind=declared.kind,
        line=declared.line,
        end_line=last_line_of(declared.node),
        suppressed=_SUPPRESSION.search(header_code(source, declared)) is not None,
        metrics=metrics,
        members=members,
        references=mentioned,
        supertypes=supertypes,
    )
