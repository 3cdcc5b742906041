"""How each kind of output is known again, so that a command may replace it."""

import re
from collections.abc import Callable
from typing import Any

import msgspec

from rehint.project.outputs import FileKind

_SUMMARY = re.compile(rb"^(?:.* among [\d,]+ class(?:es)? in [\d,]+ files?\b.*|No Java files were found)\.$", re.M)
_PLACE = re.compile(rb"(?:.*:\n  )?.*\.java:\d+: ")  # perhaps under a section's title
_ANNOTATIONS = re.compile(rb"(?:::\w+ file=.*,title=rehint::.*\n)+")
_PAGE = re.compile(r"<!DOCTYPE html>.{0,2000}? · rehint</title>".encode(), re.DOTALL)
_PATCH = re.compile(rb'--- "?(?:a/.*\.java|/dev/null)"?\t?\r?\n\+\+\+ "?b/.*\.java"?\t?\r?\n@@ ')


def json_kind(name: str, fits: Callable[[Any], object]) -> FileKind:
    """`fits` may take the document's shape for granted."""

    def recognises(content: bytes) -> object:
        try:
            return fits(msgspec.json.decode(content))
        except (msgspec.DecodeError, ValueError, RecursionError, LookupError, TypeError, AttributeError):
            return False

    return FileKind(name, recognises)


def _is_check_text(content: bytes) -> object:
    summary = _SUMMARY.search(content)
    return summary and (summary.start() == 0 or _PLACE.match(content))


def _is_code_quality(issues: Any) -> bool:
    from rehint.reports.ci import RULES

    return isinstance(issues, list) and all(issue["check_name"] in RULES for issue in issues)


REPORT = FileKind("an HTML report", _PAGE.match)
PATCH = FileKind("a patch", _PATCH.match)
CHECK_RESULTS = {
    "text": FileKind("a check's text", _is_check_text),
    "json": json_kind("a check's JSON", lambda check: check.keys() >= {"classes", "projects", "summary"}),
    "sarif": json_kind(
        "a check's SARIF", lambda log: [run["tool"]["driver"]["name"] for run in log["runs"]] == ["rehint"]
    ),
    "gitlab": json_kind("a check's Code Quality report", _is_code_quality),
    "github": FileKind("a check's annotations", _ANNOTATIONS.fullmatch),
}
