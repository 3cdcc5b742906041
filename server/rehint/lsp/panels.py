"""The answers that fill an editor's own views."""

from collections.abc import Sequence
from pathlib import Path

from rehint.hints.findings import Finding
from rehint.history.precedents import Precedents
from rehint.lsp.actions import selection
from rehint.lsp.document import Document
from rehint.planning.proposals import ExtractMethod, Proposal
from rehint.reports.advice_text import precedent_text
from rehint.reports.documents import Document as Json
from rehint.reports.hint_text import headline, hint
from rehint.reports.reasons import terms
from rehint.reports.steps import benefit, cost, step
from rehint.reports.wording import percent

_LINES_OF_CONTEXT = 3


def candidate(finding: Finding, folders: Sequence[Path]) -> Json:
    path = Path(finding.location)
    # The editor knows a folder by the path that it was opened with, links and all.
    spellings = (
        folder / path.relative_to(folder.resolve()) for folder in folders if path.is_relative_to(folder.resolve())
    )
    return {
        "uri": next(spellings, path).as_uri(),
        "name": finding.name,
        "line": finding.java_class.line,
        "probability": finding.probability,
        "percent": percent(finding.probability),
        "message": hint(finding),
    }


def details(document: Document, finding: Finding, precedents: Precedents | None) -> Json:
    return {
        "uri": document.uri,
        "version": document.version,
        "name": finding.name,
        "headline": headline(finding),
        "score": "code and history" if finding.history else "code alone",
        "terms": [
            {"text": term.text, "factor": term.factor, "line": term.member and term.member.line}
            for term in terms(finding)
        ],
        "proposals": [_proposal(document, own, precedents) for own in document.review.proposals(finding)],
    }


def _proposal(document: Document, proposal: Proposal, precedents: Precedents | None) -> Json:
    precedent = precedents.like(proposal) if precedents else None
    preview = None
    if isinstance(proposal, ExtractMethod):
        lines = document.review.lines
        preview = {
            "above": lines[max(0, proposal.start_line - 1 - _LINES_OF_CONTEXT) : proposal.start_line - 1],
            "before": lines[proposal.start_line - 1 : proposal.end_line],
            "call": proposal.call,
            "below": lines[proposal.end_line : proposal.end_line + _LINES_OF_CONTEXT],
            "method": proposal.method,
        }
    return {
        "title": step(proposal),
        "benefit": benefit(proposal),
        "cost": cost(proposal),
        "precedent": precedent_text(precedent) if precedent else None,
        "ranges": selection(document, proposal),
        "preview": preview,
    }
