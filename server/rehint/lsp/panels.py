"""The answers that fill an editor's views of one file: its status, a hint's details and a plan's preview."""

from collections.abc import Mapping

from rehint.hints.findings import Finding, Hint
from rehint.history.precedents import Precedents
from rehint.lsp.document import Document
from rehint.lsp.granting import uri_of
from rehint.planning.proposals import ExtractMethod, Proposal
from rehint.reports.advice_text import precedent_text
from rehint.reports.documents import Document as Json
from rehint.reports.editor_text import label, paused_text
from rehint.reports.hint_text import chance, headline, smell_text, verdict
from rehint.reports.plan_text import left_text, outcome_text, step_text
from rehint.reports.reasons import terms
from rehint.reports.steps import benefit, cost, step
from rehint.workspace.wishes import Decision, Fulfilled, Wish, digest_of

_LINES_OF_CONTEXT = 3


def status(document: Document | None, error: str | None) -> Json:
    if document is None:
        return {"hints": [], "hidden": 0, "paused": None, "error": error}
    hints = [
        {"name": hint.name, "line": document.line(hint.line), "endLine": document.line(hint.end_line)}
        for hint in document.review.hints.shown
    ]
    return {"hints": hints, "hidden": len(document.review.hints.hidden), "paused": _paused(document), "error": error}


def details(document: Document, hint: Hint, proposals: Mapping[str, Proposal], precedents: Precedents | None) -> Json:
    finding = hint if isinstance(hint, Finding) else hint.owner
    return {
        "uri": document.uri,
        "version": document.version,
        "name": hint.name,
        "label": label(hint),
        "line": document.line(hint.line),
        "headline": headline(hint),
        "verdict": verdict(hint),
        "chance": chance(hint),
        "paused": _paused(document),
        "smells": [{"text": smell_text(smell, hint), "line": document.line(smell.line)} for smell in hint.smells],
        "score": "code and history" if finding.history else "code alone",
        "terms": [
            {"text": term.text, "factor": term.factor, "line": term.member and document.line(term.member.line)}
            for term in (terms(finding) if hint is finding else ())
        ],
        "proposals": [_proposal(document, proposal, precedents) | {"key": key} for key, proposal in proposals.items()],
    }


def preview(document: Document, wish: Wish, outcome: Fulfilled, *, with_texts: bool = True) -> Json:
    hint = document.review.named(wish.name)
    summary: Json = {
        "refusal": None,
        "label": label(hint) if hint else "the selection",
        "digest": digest_of(document.text),
        "steps": list(map(_step, outcome.decisions)),
        "outcomes": list(map(outcome_text, outcome.plan.outcomes)),
        "left": list(dict.fromkeys(map(left_text, outcome.plan.left))),
    }
    if not with_texts:
        return summary
    return summary | {
        "before": document.text,
        "after": outcome.changes[0].after if outcome.changes else document.text,
        "newFiles": [{"uri": uri_of(change, document), "text": change.after} for change in outcome.changes[1:]],
    }


def _step(decision: Decision) -> Json:
    return {
        "key": decision.step.key,
        "text": step_text(decision.step),
        "name": decision.step.name,
        "alternatives": decision.step.alternatives,
        "included": decision.is_included,
        "objection": decision.objection,
    }


def _proposal(document: Document, proposal: Proposal, precedents: Precedents | None) -> Json:
    precedent = precedents.like(proposal) if precedents else None
    spans = [(proposal.start_line, proposal.end_line)] if isinstance(proposal, ExtractMethod) else proposal.spans
    return {
        "title": step(proposal),
        "benefit": benefit(proposal),
        "cost": cost(proposal),
        "precedent": precedent_text(precedent) if precedent else None,
        "ranges": [document.code_range(*span) for span in spans],
        "canApply": isinstance(proposal, ExtractMethod) or proposal.obstacle is None,
        "preview": _excerpt(document.review.lines, proposal) if isinstance(proposal, ExtractMethod) else None,
    }


def _excerpt(lines: list[str], proposal: ExtractMethod) -> Json:
    return {
        "above": lines[max(0, proposal.start_line - 1 - _LINES_OF_CONTEXT) : proposal.start_line - 1],
        "before": lines[proposal.start_line - 1 : proposal.end_line],
        "call": proposal.call,
        "below": lines[proposal.end_line : proposal.end_line + _LINES_OF_CONTEXT],
        "method": proposal.method,
    }


def _paused(document: Document) -> str | None:
    return paused_text(document.problem) if document.problem else None
