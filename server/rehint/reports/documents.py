"""Results as the plain values that the JSON formats are made of."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rehint.hints.findings import Finding, Hint, MethodFinding
from rehint.hints.gate import Change
from rehint.hints.smells import MOST_PLACES, Smell
from rehint.metrics.records import Member
from rehint.model.wnb import columns_of
from rehint.planning.proposals import ExtractMethod, Measured, Proposal
from rehint.reports.check_text import model_name
from rehint.reports.escaping import shown_path
from rehint.reports.gate_text import change_text, fix_command, unchecked
from rehint.reports.hint_text import hint, smell_text
from rehint.reports.plan_text import plan_document
from rehint.reports.reasons import Reason, reasons
from rehint.reports.steps import step
from rehint.workspace.checking import Check, Entry
from rehint.workspace.workspace import Survey

if TYPE_CHECKING:
    from rehint.history.precedents import Precedent

Document = dict[str, Any]
_DIGITS = 8
_MEMBER_FIELDS = """name signature kind line end_line lines logic_lines statements cyclomatic cognitive nesting
    parameters calls operands""".split()


def check_document(check: Check) -> Document:
    scorers = check.survey.scorers
    failures = {id(change.member): change for change in reversed(check.failures)}
    return {
        "classes": [_entry(entry) for entry in check.entries],
        "methods": [_method(method, failures.get(id(method.member))) for method in check.methods],
        "plans": [identity(f) | plan_document(shown_path(f.location), plan) for f, plan in check.plans.items()],
        "improved": [identity(change.finding) | {"change": _change(change)} for change in check.improvements],
        "stale_suppressions": [identity(stale) for stale in check.stale_suppressions],
        "not_checked": [
            {"path": shown_path(location), "line": line, "reason": cause} for location, line, cause in unchecked(check)
        ],
        **unread(check.survey),
        "model": ", ".join(dict.fromkeys(map(model_name, scorers))) or None,
        "projects": [
            {"root": shown_path(scorer.project.root), "model": model_name(scorer), "score": scorer.score_used}
            for scorer in scorers
        ],
        "summary": {
            "classes": len(check.survey.findings),
            "candidates": len(check.survey.candidates),
            "methods": len(check.survey.flagged_methods),
        },
    }


def unread(survey: Survey) -> Document:
    return {
        "skipped": [{"path": shown_path(location), "reason": reason} for location, reason in survey.skipped],
        "problems": [
            {"path": shown_path(location), "line": problem.line, "message": problem.message}
            for location, problem in survey.problems
        ],
    }


def identity(about: Hint) -> Document:
    if isinstance(about, MethodFinding):
        return identity(about.owner) | {"member": about.member.name, "line": about.line}
    return {"path": shown_path(about.location), "name": about.name, "line": about.line}


def member_document(member: Member) -> Document:
    return {name: getattr(member, name) for name in _MEMBER_FIELDS}


def proposal_document(location: str, proposal: Proposal, precedent: "Precedent | None" = None) -> Document:
    if isinstance(proposal, ExtractMethod):
        kind, parameters, callers = "extract_method", proposal.parameters, []
        particulars = {
            "member": proposal.host.name,
            "member_line": proposal.host.line,
            "start_line": proposal.start_line,
            "end_line": proposal.end_line,
            "parameters": proposal.parameters,
            "returns": proposal.result,
            "alternatives": proposal.alternatives,
            "before": _measured(proposal.before, proposal.host),
            "after": _measured(proposal.after, proposal.host_after),
        }
    else:
        kind, parameters, callers = "extract_class", proposal.needs, proposal.callers
        particulars = {
            "members": [*proposal.fields, *proposal.methods],
            "crossing": {"callers": proposal.callers, "needs": proposal.needs, "exposed": proposal.exposed},
            "opened": proposal.opened,
            "obstacle": proposal.obstacle,
            "alternatives": proposal.alternatives,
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
        "smells": [smell_document(smell, finding) for smell in finding.smells],
        "reasons": [_reason(reason) for reason in reasons(finding)],
    }
    if finding.flagged:
        document["message"] = hint(finding)
    if entry.failures:
        changes = [_change(change) for change in entry.failures]
        document |= {"change": changes[0], "changes": changes}
    if entry.first_step:
        document["first_step"] = proposal_document(finding.location, entry.first_step)
    return document


def _method(method: MethodFinding, failure: Change | None) -> Document:
    document = {
        "path": shown_path(method.location),
        "class": method.owner.name,
        "member": method.member.name,
        "signature": method.member.signature,
        "line": method.line,
        "probability": round(method.probability, _DIGITS),
        "flagged": method.flagged,
        "suppressed": method.suppressed,
        "smells": [smell_document(smell, method.owner) for smell in method.smells],
    }
    if method.flagged:
        document["message"] = hint(method)
    if failure:
        document["change"] = _change(failure)
    return document


def smell_document(smell: Smell, finding: Finding) -> Document:
    document: Document = {
        "kind": smell.kind,
        "member": smell.member and smell.member.name,
        "signature": smell.member and smell.member.signature,
        "member_line": smell.member and smell.member.line,
        "value": smell.value,
        "limit": smell.limit,
        "text": smell_text(smell, finding),
    }
    if smell.places:
        document["places"] = [
            {"path": shown_path(p.location), "class": p.class_name, "member": p.member.name}
            | {"member_line": p.member.line, "start_line": p.start_line, "end_line": p.end_line}
            for p in smell.places[:MOST_PLACES]
        ]
        document["copies"] = smell.copies
    if smell.group:
        document["members"] = [*smell.group.fields, *smell.group.methods]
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
    finding, scorer = change.finding, change.finding.model.code
    before = None
    if earlier := change.class_before and change.class_before.metrics:
        probability = float(scorer.probability(columns_of([finding.metrics | earlier], scorer.features))[0])
        before = {"probability": probability, "metrics": earlier}
    return {
        "kind": change.kind,
        "message": change_text(change),
        "member": change.member.name,
        "signature": change.member.signature,
        "member_line": change.member.line,
        "smells": [smell_document(smell, finding) for smell in change.smells],
        "fix": fix_command(change, shown_path(finding.location)) if change.fails else None,
        "before": before,
        "after": {"probability": finding.code_probability, "metrics": finding.java_class.metrics},
    }
