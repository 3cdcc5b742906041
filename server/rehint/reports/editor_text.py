"""The short words that an editor has room for."""

from rehint.hints.findings import Finding, Hint
from rehint.metrics.records import Problem
from rehint.planning.steps import Plan
from rehint.reports.hint_text import smells_left, verdict
from rehint.reports.wording import count, member_label, percent

_LEAST_CHANGE = 0.0005


def label(hint: Hint) -> str:
    return hint.name if isinstance(hint, Finding) else member_label(hint.member)


def problem_text(problem: Problem) -> str:
    cause = "a syntax error" if problem.message.startswith("syntax error") else f"a problem ({problem.message})"
    return f"{cause} at line {problem.line}"


def paused_text(problem: Problem) -> str:
    return f"paused by {problem_text(problem)}"


def diagnostic_text(hint: Hint, problem: Problem | None) -> str:
    """The hover has the detail."""
    text = f"{verdict(hint)} ({percent(hint.probability)}): {smells_left(hint)}"
    return f"{text}; {paused_text(problem)}" if problem else text


def lens_text(hint: Hint, committed: dict[str, float] | None, problem: Problem | None) -> str:
    parts = [smells_left(hint)]
    if isinstance(hint, Finding):
        parts.append(f"{percent(hint.probability)} likely to need refactoring")
        if committed is not None and not problem:
            parts.append(f"{_change(hint, committed)} since the last commit")
    if problem:
        parts.insert(1, paused_text(problem))
    return f"rehint: {' · '.join(parts)}"


def plan_title(hint: Hint, plan: Plan | None) -> str:
    """Without a plan, as it is offered before one is worked out."""
    if plan is None:
        return f"Mend {label(hint)}"
    rest = f", leaving {count(len(plan.left), 'smell')}" if plan.left else ""
    return f"Mend {label(hint)} in {count(len(plan.steps), 'step')}{rest}"


def _change(finding: Finding, committed: dict[str, float]) -> str:
    if finding.name not in committed:
        return "new"
    change = finding.probability - committed[finding.name]
    if abs(change) < _LEAST_CHANGE:
        return "unchanged"
    return f"{'up' if change > 0 else 'down'} {100 * abs(change):.1f} points"
