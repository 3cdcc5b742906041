"""A hint as a diagnostic, a code lens and a hover."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten

from lsprotocol import types

from rehint.hints.findings import Finding, Hint
from rehint.hints.smells import MOST_PLACES, Smell
from rehint.lsp.commands import SHOW_DETAILS
from rehint.lsp.document import Document
from rehint.reports.editor_text import diagnostic_text, lens_text
from rehint.reports.escaping import markdown
from rehint.reports.hint_text import chance, rule_of, smell_text
from rehint.reports.reasons import main_reasons

# More would push VS Code's Quick Fix link out of sight. The panel and the related locations have them all.
_SMELLS_IN_A_HOVER = 3
_LONGEST_SMELL = 100


def diagnostic(document: Document, hint: Hint, *, with_related: bool) -> types.Diagnostic:
    related = (note for smell in hint.smells for note in _related(document, smell, hint))
    return types.Diagnostic(
        range=document.name_range(hint),
        message=diagnostic_text(hint, document.problem),
        severity=types.DiagnosticSeverity.Information,  # VS Code leaves Hint out of the Problems panel
        source="rehint",
        code=rule_of(hint),
        related_information=list(related) if with_related else None,
        data={"name": hint.name},
    )


def code_lenses(document: Document) -> Iterator[types.CodeLens]:
    for hint in document.review.hints.shown:
        if document.problem or document.still_has(hint.line):
            title = lens_text(hint, document.review.committed, document.problem)
            command = types.Command(title, SHOW_DETAILS, arguments=[document.uri, hint.name])
            yield types.CodeLens(document.name_range(hint), command)


def hover(document: Document, position: types.Position, *, as_markdown: bool) -> types.Hover | None:
    for hint in document.review.hints.shown:
        place = document.name_range(hint)
        if place.start <= position <= place.end:
            kind = types.MarkupKind.Markdown if as_markdown else types.MarkupKind.PlainText
            return types.Hover(types.MarkupContent(kind, "\n".join(_hover_lines(document, hint, as_markdown))), place)
    return None


def _related(document: Document, smell: Smell, hint: Hint) -> Iterator[types.DiagnosticRelatedInformation]:
    text = smell_text(smell, hint)
    for place in smell.places[:MOST_PLACES]:
        uri, first, last = Path(place.location).as_uri(), place.start_line, place.end_line
        if place.location == hint.location:
            uri, first, last = document.uri, document.line(first), document.line(last)
        lines = types.Range(types.Position(first - 1, 0), types.Position(max(first, last), 0))
        yield types.DiagnosticRelatedInformation(types.Location(uri, lines), text)
    if not smell.places:
        spot = document.name_range(smell.member) if smell.member else document.code_range(smell.line, smell.line)
        yield types.DiagnosticRelatedInformation(types.Location(document.uri, spot), text)


def _hover_lines(document: Document, hint: Hint, as_markdown: bool) -> Iterator[str]:
    """An editor shows them below the diagnostic, which they do not repeat."""
    escaped = markdown if as_markdown else str
    target = document.uri.translate({ord(c): f"%{ord(c):02X}" for c in "()<> \\\n\r"})
    for smell in hint.smells[:_SMELLS_IN_A_HOVER]:
        text, line = (
            escaped(shorten(smell_text(smell, hint), _LONGEST_SMELL, placeholder="…")),
            document.line(smell.line),
        )
        yield f"- [{text}]({target}#L{line})" if as_markdown else f"- {text}, at line {line}"
    if len(hint.smells) > _SMELLS_IN_A_HOVER:
        yield f"- and {len(hint.smells) - _SMELLS_IN_A_HOVER:,} more"
    yield from ("", f"{escaped(chance(hint))}.")
    if isinstance(hint, Finding):
        yield f"Scored on its {'code and history' if hint.history else 'code alone'}:"
        yield from ("", *(f"- {escaped(reason.text)}" for reason in main_reasons(hint)))
