"""A candidate as a diagnostic, a code lens and a hover."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from rehint.hints.findings import Finding, Hint
from rehint.hints.smells import MOST_PLACES, Smell
from rehint.lsp.commands import SHOW_DETAILS
from rehint.lsp.document import Document
from rehint.reports.escaping import markdown
from rehint.reports.hint_text import headline, hint, rule_of, smell_text, smells_left
from rehint.reports.reasons import reasons
from rehint.reports.wording import percent
from rehint.syntax.text import split_lines

_LEAST_CHANGE = 0.0005


def diagnostics(document: Document) -> list[types.Diagnostic]:
    return [
        types.Diagnostic(
            range=_name_range(document, shown),
            message=hint(shown),
            severity=types.DiagnosticSeverity.Information,  # VS Code leaves Hint out of the Problems panel
            source="rehint",
            code=rule_of(shown),
            related_information=[note for smell in shown.smells for note in _related(document, smell, shown)],
        )
        for shown in _shown(document)
    ]


def _shown(document: Document) -> list[Hint]:
    return [*document.review.shown, *document.review.shown_methods]


def _name_range(document: Document, shown: Hint) -> types.Range:
    return document.name_range(shown if isinstance(shown, Finding) else shown.member)


def _related(document: Document, smell: Smell, shown: Hint) -> Iterator[types.DiagnosticRelatedInformation]:
    text = smell_text(smell, shown)
    for place in smell.places[:MOST_PLACES]:
        uri = document.uri if place.location == shown.location else Path(place.location).as_uri()
        lines = types.Range(types.Position(place.start_line - 1, 0), types.Position(place.end_line, 0))
        yield types.DiagnosticRelatedInformation(types.Location(uri, lines), text)
    if not smell.places:
        spot = document.name_range(smell.member) if smell.member else document.code_range(smell.line, smell.line)
        yield types.DiagnosticRelatedInformation(types.Location(document.uri, spot), text)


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
    for shown in _shown(document):
        place = _name_range(document, shown)
        if place.start <= position <= place.end:
            text = "\n".join(_hover_lines(document, shown))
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


def _hover_lines(document: Document, shown: Hint) -> Iterator[str]:
    yield from (f"**{markdown(headline(shown))}**", "", f"{smells_left(shown)}:", "")
    target = document.uri.translate({ord(c): f"%{ord(c):02X}" for c in "()<> \\\n\r"})
    for smell in shown.smells:
        yield f"- [{markdown(smell_text(smell, shown))}]({target}#L{smell.line})"
    if isinstance(shown, Finding):
        yield from ("", "Why it ranks here:", "", *(f"- {markdown(reason.text)}" for reason in reasons(shown)))
        yield from ("", f"rehint scored its {'code and history' if shown.history else 'code alone'}.")
