"""Results as the plain values that the JSON formats are made of."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rehint.hints.findings import Finding
from rehint.hints.gate import Change
from rehint.hints.reasons import Reason, hint, reasons
from rehint.metrics.records import Member
from rehint.planning.proposals import ExtractMethod, Measured, Proposal
from rehint.reports.check_text import model_name
from rehint.reports.escaping import shown_path
from rehint.reports.steps import change_text, step
from rehint.workspace.checking import Check, Entry
from rehint.workspace.workspace import Survey

if TYPE_CHECKING:
    from rehint.history.precedents import Precedent

Document = dict[str, Any]
_DIGITS = 8


def check_document(check: Check) -> Document:
    scorers = check.survey.scorers
    return {
        "classes": [_entry(entry) for entry in check.entries],
        "improved": [identity(change.finding) | {"change": _change(change)} for change in check.improvements],
        "stale_suppressions": [identity(finding) for finding in check.stale_suppressions],
        **unread(check.survey),
        "model": ", ".join(dict.fromkeys(map(model_name, scorers))) or None,
        "projects": [
            {"root": shown_path(scorer.project.root), "model": model_name(scorer), "score": scorer.score_used}
            for scorer in scorers
        ],
        "summary": {"classes": len(check.survey.findings), "candidates": len(check.survey.candidates)},
    }


def unread(survey: Survey) -> Document:
    return {
        "skipped": [{"path": shown_path(location), "reason": reason} for location, reason in survey.skipped],
        "problems": [
            {"path": shown_path(location), "line": problem.line, "message": problem.message}
            for location, problem in survey.problems
        ],
    }


def identity(finding: Finding) -> Document:
    return {"path": shown_path(finding.location), "name": finding.name, "line": finding.java_class.line}


def member_document(member: Member) -> Document:
    return {name: getattr(member, name) for name in member.__struct_fields__}


def proposal_document(location: str, proposal: Proposal, precedent: "Precedent | None" = None) -> Document:
    if isinstance(proposal, ExtractMethod):
        kind, parameters, callers = "extract_method", proposal.parameters, []
        particulars = {
            "member": proposal.host.name,
            "member_line": proposal.host.line,
            "start_line": proposal.rewrite.start_line,
            "end_line": proposal.rewrite.end_line,
            "parameters": proposal.parameters,
            "returns": proposal.result,
            "before": _measured(proposal.before, proposal.host),
            "after": _measured(proposal.after, proposal.host_after),
        }
    else:
        kind, parameters, callers = "extract_class", proposal.needs, proposal.callers
        particulars = {
            "members": [*proposal.fields, *proposal.methods],
            "crossing": {"callers": proposal.callers, "needs": proposal.needs, "exposed": proposal.exposed},
            "before": _measured(proposal.before),
            "after": _measured(proposal.after),
        }
    return {
        "kind": kind,
        "path": shown_path(location),
        "class": proposal.class_name,
        "name": proposal.name,
        "text": step(proposal),
        **particulars,
        "cost": {
            "lines_moved": proposal.lines_moved,
            "parameters": len(parameters),
            "callers_touched": len(callers),
        },
        "precedent": precedent
        and {"commit": precedent.commit, "date": precedent.date, "class": precedent.event.class_name},
    }


def _measured(measured: Measured, member: Member | None = None) -> Mapping[str, Any]:
    shape = (
        {name: getattr(member, name) for name in ("lines", "cyclomatic", "cognitive", "nesting")} if member else None
    )
    return {"probability": round(measured.probability, _DIGITS), "metrics": measured.metrics, "member": shape}


def _entry(entry: Entry) -> Document:
    finding = entry.finding
    document = identity(finding) | {
        "probability": round(finding.probability, _DIGITS),
        "code_probability": round(finding.code_probability, _DIGITS),
        "score": "full" if finding.history else "code",
        "flagged": finding.flagged,
        "suppressed": finding.java_class.suppressed,
        "reasons": [_reason(reason) for reason in reasons(finding)],
    }
    if finding.flagged:
        document["message"] = hint(finding)
    if entry.change:
        document["change"] = _change(entry.change)
    if entry.first_step:
        document["first_step"] = proposal_document(finding.location, entry.first_step)
    return document


def _reason(reason: Reason) -> Document:
    return {
        "metric": reason.metric,
        "value": reason.value,
        "typical": reason.typical,
        "member": reason.member and reason.member.name,
        "member_line": reason.member and reason.member.line,
        "factor": round(reason.factor, 2),
        "text": reason.text,
    }


def _change(change: Change) -> Document:
    return {
        "kind": change.kind,
        "message": change_text(change),
        "member": change.member and change.member.name,
        "before": change.before and {"probability": change.probability_before, "metrics": change.before.metrics},
        "after": {
            "probability": change.finding.code_probability,
            "metrics": change.finding.java_class.metrics,
        },
    }
