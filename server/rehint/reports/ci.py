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
from rehint.reports.hint_text import RULE, hint
from rehint.reports.steps import change_text, step
from rehint.workspace.checking import Check

STALE_RULE = "stale-suppression"
_MOST_SARIF_RESULTS = 25_000
RULES = {
    RULE: (
        "A class that is likely to need refactoring",
        "Classes like this one are often restructured within a year. Run `rehint suggest FILE` for concrete steps, "
        'or silence it with @SuppressWarnings("rehint").',
    ),
    STALE_RULE: (
        "A suppression that silences nothing",
        'The class is no candidate. Remove its @SuppressWarnings("rehint").',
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
            "level": "error" if alert.fails_the_gate else "note",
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
            "severity": "major" if alert.fails_the_gate else "minor" if alert.rule == RULE else "info",
            "location": {"path": alert.path, "lines": {"begin": alert.line}},
        }
        for alert in _alerts(check)
    ]


def github(check: Check) -> Iterator[str]:
    for alert in _alerts(check):
        level = "error" if alert.fails_the_gate else "notice"
        path, message = printable(workflow_property(alert.path)), printable(workflow_message(alert.message))
        yield f"::{level} file={path},line={alert.line},title=rehint::{message}"


def _alerts(check: Check) -> Iterator[_Alert]:
    found = [
        (
            RULE,
            entry.finding,
            change_text(entry.change) if entry.change else hint(entry.finding),
            entry.first_step,
        )
        for entry in check.alerts
    ]
    found += [
        (STALE_RULE, f, f"{f.name} is no candidate, so its suppression can go", None) for f in check.stale_suppressions
    ]
    seen = Counter[tuple[str, str, str]]()
    for rule, finding, message, first_step in found:
        project = check.survey.files[finding.location].project
        path = shown_path(
            finding.location,
            str(project.repository.root) if isinstance(project.repository, Repository) else None,
        )
        key = (rule, path, finding.name)  # never the line, which every edit above would change
        seen[key] += 1
        yield _Alert(
            rule=rule,
            path=path,
            line=finding.java_class.line,
            message=f"{message}. First step: {step(first_step)}" if first_step else message,
            fails_the_gate=rule == RULE and check.reference is not None,
            fingerprint=sha256(ascii((*key, seen[key])).encode()).hexdigest()[:32],
        )
