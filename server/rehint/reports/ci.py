"""A check for code-hosting services: SARIF, GitLab Code Quality and GitHub annotations."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import quote

from rehint import __version__
from rehint.git.repository import Repository
from rehint.reports.documents import Document
from rehint.reports.escaping import printable, shown_path, workflow_message, workflow_property
from rehint.reports.gate_text import change_text, fix_command, unchecked
from rehint.reports.hint_text import METHOD_RULE, RULE, hint, subject
from rehint.reports.steps import step
from rehint.workspace.checking import Check

STALE_RULE = "stale-suppression"
UNCHECKED_RULE = "not-checked"
_MOST_SARIF_RESULTS = 25_000
RULES = {
    RULE: (
        "A class that is likely to need refactoring",
        "Classes like this one are often restructured within a year. Run `rehint suggest FILE` for concrete steps, "
        'or silence it with @SuppressWarnings("rehint").',
    ),
    METHOD_RULE: (
        "A method that is tangled, long or a copy",
        'Run `rehint fix --all --member NAME FILE` to mend it, or silence it with @SuppressWarnings("rehint").',
    ),
    UNCHECKED_RULE: ("Code that the gate could not check", "The message names the cause."),
    STALE_RULE: (
        "A suppression that silences nothing",
        'The code has no smell. Remove its @SuppressWarnings("rehint").',
    ),
}


@dataclass(frozen=True, slots=True)
class _Alert:
    rule: str
    path: str  # in the repository, as the services expect
    line: int
    message: str
    fails_the_gate: bool
    fingerprint: str

    @property
    def level(self) -> str | None:
        """None for a mere note, which each service calls something else."""
        return "error" if self.fails_the_gate else "warning" if self.rule == UNCHECKED_RULE else None


def sarif(check: Check) -> Document:
    rules = [
        {
            "id": rule,
            "shortDescription": {"text": title},
            "fullDescription": {"text": title},
            "help": {"text": advice},
        }
        for rule, (title, advice) in RULES.items()
    ]
    results = [
        {
            "ruleId": alert.rule,
            "level": alert.level or "note",
            "message": {"text": alert.message.replace("[", "\\[").replace("]", "\\]")},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(alert.path)},
                        "region": {"startLine": alert.line},
                    }
                }
            ],
            # GitHub reads only the first.
            "partialFingerprints": {"primaryLocationLineHash": alert.fingerprint, "rehint/v1": alert.fingerprint},
        }
        for alert in _alerts(check)
    ]
    tool = {"driver": {"name": "rehint", "version": __version__, "rules": rules}}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": tool, "results": results[:_MOST_SARIF_RESULTS]}],
    }


def gitlab(check: Check) -> list[Document]:
    return [
        {
            "description": alert.message,
            "check_name": alert.rule,
            "fingerprint": alert.fingerprint,
            "severity": "major" if alert.fails_the_gate else "info" if alert.rule == STALE_RULE else "minor",
            "location": {"path": alert.path, "lines": {"begin": alert.line}},
        }
        for alert in _alerts(check)
    ]


def github(check: Check) -> Iterator[str]:
    for alert in _alerts(check):
        level = alert.level or "notice"
        path, message = printable(workflow_property(alert.path)), printable(workflow_message(alert.message))
        yield f"::{level} file={path},line={alert.line},title=rehint::{message}"


def _alerts(check: Check) -> Iterator[_Alert]:
    seen = Counter[tuple[str, str, str]]()
    for rule, location, line, name, message in _notes(check):
        key = (rule, _path(check, location), name)  # never the line, which every edit above would change
        seen[key] += 1
        yield _Alert(
            rule=rule,
            path=key[1],
            line=line,
            message=message,
            fails_the_gate=rule == METHOD_RULE and check.verdict is not None,
            fingerprint=sha256(ascii((*key, seen[key])).encode()).hexdigest()[:32],
        )


def _path(check: Check, location: str) -> str:
    if check.verdict and check.verdict.root:
        return shown_path(location, str(check.verdict.root))
    repository = check.survey.files[location].project.repository if location in check.survey.files else None
    return shown_path(location, str(repository.root) if isinstance(repository, Repository) else None)


def _notes(check: Check) -> Iterator[tuple[str, str, int, str, str]]:
    """The rule, the location, the line, what it is about, and the message."""
    for change in check.failures:
        finding, member = change.finding, change.member
        message = f"{change_text(change)}. To mend it: {fix_command(change, _path(check, finding.location))}"
        yield METHOD_RULE, finding.location, member.line, f"{finding.name}.{member.signature}", message
    for entry in [] if check.verdict else check.entries:
        if (finding := entry.finding).flagged:
            advice = f". First step: {step(entry.first_step)}" if entry.first_step else ""
            yield RULE, finding.location, finding.line, finding.name, hint(finding) + advice
    for method in check.lone_methods:
        yield METHOD_RULE, method.location, method.line, method.name, hint(method)
    for stale in check.stale_suppressions:
        message = f"{subject(stale)} has no smell, so its suppression can go"
        yield STALE_RULE, stale.location, stale.line, stale.name, message
    for location, line, cause in unchecked(check):
        yield UNCHECKED_RULE, location, line, "", f"Not checked: {cause}"
