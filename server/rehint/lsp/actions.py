"""What can be done about a candidate. rehint's only edit is the one that silences a class."""

from collections.abc import Iterator

from lsprotocol import types

from rehint.hints.findings import Finding
from rehint.lsp.commands import POSTPONE, SHOW_PROPOSAL
from rehint.lsp.document import Document
from rehint.planning.proposals import ExtractMethod, Proposal
from rehint.reports.steps import step

REASON_PLACEHOLDER = "TODO: say why"
KINDS = (types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorExtract)


def code_actions(document: Document, asked: types.Range) -> Iterator[types.CodeAction]:
    """All of them on the class's name, and a method's own inside it."""

    def touches(first_line: int, last_line: int) -> bool:
        return first_line <= asked.end.line + 1 and asked.start.line + 1 <= last_line

    for finding in document.review.shown:
        on_name = touches(finding.java_class.line, finding.java_class.line)
        hosts = [m for smell in finding.smells if (m := smell.member) and touches(m.line, m.end_line)]
        for index, proposal in enumerate(document.review.proposals(finding) if on_name or hosts else []):
            if on_name or (isinstance(proposal, ExtractMethod) and proposal.host in hosts):
                command = types.Command(step(proposal), SHOW_PROPOSAL, arguments=[document.uri, finding.name, index])
                yield types.CodeAction(step(proposal), types.CodeActionKind.RefactorExtract, command=command)
        if on_name:
            yield from _ways_to_dismiss(document, finding)


def selection(document: Document, proposal: Proposal) -> list[types.Range]:
    if isinstance(proposal, ExtractMethod):
        return [document.code_range(proposal.start_line, proposal.end_line)]
    return [document.code_range(*span) for span in proposal.spans]


def _ways_to_dismiss(document: Document, finding: Finding) -> Iterator[types.CodeAction]:
    title = f"Not now: hide this hint until {finding.name} gets worse"
    command = types.Command(title, POSTPONE, arguments=[document.uri, finding.name])
    yield types.CodeAction(title, types.CodeActionKind.QuickFix, command=command)
    insertions = document.review.locator.silencing(finding.java_class.line, finding.name, REASON_PLACEHOLDER)
    line_end = "\r\n" if "\r\n" in document.review.text else "\n"
    edits = [
        types.TextEdit(types.Range(at := document.position(row, column), at), text.replace("\n", line_end))
        for row, column, text in insertions
    ]
    if edits:
        edit = types.WorkspaceEdit(changes={document.uri: edits})
        yield types.CodeAction(f"Silence {finding.name}, with a reason", types.CodeActionKind.QuickFix, edit=edit)
