"""A candidate as a diagnostic, a code lens and a hover."""

from collections.abc import Iterator

from lsprotocol import types

from rehint.hints.drivers import drivers
from rehint.hints.findings import Finding
from rehint.lsp.commands import SHOW_DETAILS
from rehint.lsp.document import Document
from rehint.reports.escaping import markdown
from rehint.reports.hint_text import RULE, headline, hint
from rehint.reports.reasons import reasons
from rehint.reports.wording import member_label, member_shape_text, percent
from rehint.syntax.text import split_lines

_LEAST_CHANGE = 0.0005


def diagnostics(document: Document) -> list[types.Diagnostic]:
    return [
        types.Diagnostic(
            range=document.name_range(finding),
            message=hint(finding),
            severity=types.DiagnosticSeverity.Information,  # VS Code leaves Hint out of the Problems panel
            source="rehint",
            code=RULE,
            related_information=[
                types.DiagnosticRelatedInformation(
                    types.Location(document.uri, document.name_range(member)),
                    f"{member_label(member)} has {member_shape_text(member)}",
                )
                for member in drivers(finding.java_class)
            ],
        )
        for finding in document.review.shown
    ]


def code_lenses(document: Document, current_text: str) -> Iterator[types.CodeLens]:
    """While someone types, a lens follows its line, and nothing is measured."""
    lines = split_lines(current_text) if document.review.shown else []
    for finding in document.review.shown:
        place = document.name_range(finding)
        line = document.review.lines[place.start.line]
        if rows := [row for row, other in enumerate(lines) if other == line]:
            place.start.line = place.end.line = min(rows, key=lambda row: abs(row - place.start.line))
            title = f"rehint: {percent(finding.probability)} likely to need refactoring{_change(document, finding)}"
            yield types.CodeLens(place, types.Command(title, SHOW_DETAILS, arguments=[document.uri, finding.name]))


def hover(document: Document, position: types.Position) -> types.Hover | None:
    for finding in document.review.shown:
        place = document.name_range(finding)
        if place.start <= position <= place.end:
            text = "\n".join(_hover_lines(document, finding))
            return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), place)
    return None


def _change(document: Document, finding: Finding) -> str:
    committed = document.review.committed
    if committed is None:
        return ""
    if finding.name not in committed:
        return " · new since the last commit"
    change = finding.probability - committed[finding.name]
    if abs(change) < _LEAST_CHANGE:
        return " · unchanged since the last commit"
    return f" · {'up' if change > 0 else 'down'} {100 * abs(change):.1f} points since the last commit"


def _hover_lines(document: Document, finding: Finding) -> Iterator[str]:
    yield from (f"**{markdown(headline(finding))}**", "")
    yield from (f"- {markdown(reason.text)}" for reason in reasons(finding))
    target = document.uri.translate({ord(c): f"%{ord(c):02X}" for c in "()<> \\\n\r"})
    if links := [f"[{markdown(member_label(m))}]({target}#L{m.line})" for m in drivers(finding.java_class)]:
        yield from ("", f"Start with {', '.join(links)}.")
    yield from ("", f"rehint scored its {'code and history' if finding.history else 'code alone'}.")
