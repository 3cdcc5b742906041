"""The gate's verdict, in words."""

import shlex

from rehint.hints.gate import Change
from rehint.project.limits import TOO_LARGE
from rehint.reports.hint_text import method_name, places_text
from rehint.reports.wording import count
from rehint.workspace import gating
from rehint.workspace.checking import Check

_CAUSES = {
    gating.SUBMODULE_NOT_FETCHED: "it is a submodule that was not fetched; run `git submodule update --init`",
    gating.OUTSIDE_SPARSE_CHECKOUT: "it lies outside the sparse checkout",
    gating.OTHER_REPOSITORY: "it is a submodule or repository whose earlier commit is not known here",
    gating.NOT_IN_GIT: "git ignores it, and so has no earlier version; use --baseline",
}
_MEASURES = {"tangled_method": "cognitive complexity {:,}", "long_method": "{:,} lines of logic"}


def change_text(change: Change) -> str:
    """What happened to which method, and by how much."""
    name = method_name(change.finding, change.member)
    if change.smells and change.smells[0].places:
        return f"{name} adds a duplicate: {places_text(change.smells[0], change.finding)}"
    excess = " and ".join(f"{_MEASURES[s.kind].format(s.value)} (limit {s.limit:,})" for s in change.smells)
    if change.before is None:
        return f"{name} is new and has {excess}"
    if change.kind == "improved":
        return f"{name} {'improved' if excess else 'is now within the limits'}: {_shifts(change)}"
    return (
        f"{name} {'got worse' if change.kind == 'worse' else 'grew over a limit'}, and has {excess}: {_shifts(change)}"
    )


def _shifts(change: Change) -> str:
    before, member = change.before, change.member
    assert before
    if before.skeleton is None:  # all that a baseline of version 1 tells for certain
        if before.cyclomatic == member.cyclomatic:
            return "it gained statements"
        return f"cyclomatic complexity {before.cyclomatic:,} → {member.cyclomatic:,}"
    pairs = {
        "cognitive complexity": (before.cognitive, member.cognitive),
        "statements": (before.statements, member.logic_statements),
    }
    return ", ".join(f"{label} {then:,} → {now:,}" for label, (then, now) in pairs.items() if then != now)


def fix_command(change: Change, path: str) -> str:
    return fix_command_for(path, "--all", "--member", change.member.name)


def fix_command_for(path: str, *options: str) -> str:
    return shlex.join(["rehint", "fix", *options, f"./{path}" if path.startswith("-") else path])


def unchecked(check: Check) -> list[tuple[str, int, str]]:
    """The location, the line and the cause of all that the gate could not judge, or not in full."""
    if check.verdict is None:
        return []
    return [
        *((location, 1, _CAUSES[cause]) for location, cause in check.verdict.unchecked),
        *((location, problem.line, problem.message) for location, problem in check.survey.problems),
        *((location, 1, f"it is {reason}") for location, reason in check.survey.skipped if reason == TOO_LARGE),
    ]


def verdict_text(check: Check) -> str | None:
    if check.verdict is None:
        return None
    failed = count(len(check.failures), "failure") if check.failures else "No new or worse smell"
    return f"{failed} since {check.verdict.reference},"
