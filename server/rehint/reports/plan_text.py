"""Plans and their steps, in words and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from rehint.planning.steps import Left, Outcome, Plan, Step
from rehint.reports.wording import count, listed

_GUARDS = {
    "merge": "Merge the nested ifs at",
    "else_if": "Make an else-if of the else of",
    "drop_else": "Drop the else of",
    "invert": "Leave early instead of",
}
_LONGEST_SUBJECT = 60
_OUTCOMES_IN_A_SUMMARY = 2


def step_text(step: Step) -> str:
    call = f"{step.name}({', '.join(step.parameters)})"
    subject = step.subject.removesuffix("{").rstrip()
    subject = subject if len(subject) <= _LONGEST_SUBJECT else subject[: _LONGEST_SUBJECT - 3] + "..."
    return {
        "extract_method": f"Extract {call} from {_label(step.member)}",
        "extract_condition": f"Name a condition of {_label(step.member)} as {call}",
        "guard_clause": f"{_GUARDS.get(step.form)} `{subject}` in {_label(step.member)}",
        "share_duplicate": f"Share {step.copies} copies as {call}",
        "extract_class": f"Move {listed(step.members)} to a new class {step.name}",
    }[step.kind]


def outcome_text(outcome: Outcome) -> str:
    (cognitive, cognitive_after), (lines, lines_after) = outcome.cognitive, outcome.lines
    change = f"from complexity {cognitive} to {cognitive_after}, and from {lines} lines to {lines_after}"
    return f"{_label(outcome.member)} {change}"


def left_text(left: Left) -> str:
    what = {"duplicate": "a duplicate in ", "separable": "a group of "}.get(left.kind, "")
    return f"{what}{_label(left.member) if left.member else left.class_name}: {left.reason}"


def plan_summary(plan: Plan) -> str:
    """One line."""
    if not plan.steps:
        return f"none; {left_text(plan.left[0])}" if plan.left else "nothing to mend"
    worst = sorted(plan.outcomes, key=lambda outcome: outcome.cognitive[1] - outcome.cognitive[0])
    gains = [
        f"{_label(o.member)} complexity {o.cognitive[0]} → {o.cognitive[1]}, {o.lines[0]} → {o.lines[1]} lines"
        for o in worst[:_OUTCOMES_IN_A_SUMMARY]
    ]
    more = [f"{count(len(worst) - len(gains), 'more method')}"] * (len(worst) > len(gains))
    rest = f"{count(len(plan.left), 'smell')} would be left" if plan.left else "no smell would be left"
    return f"{count(len(plan.steps), 'step')}; {'; '.join([*gains, *more, rest])}"


def plan_lines(plan: Plan) -> Iterator[str]:
    if plan.steps:
        yield f"  Plan, in {count(len(plan.steps), 'step')}:"
        yield from (f"  - {step_text(step)}{_alternatives(step)}" for step in plan.steps)
    for outcome in plan.outcomes:
        yield from ("", f"  It takes {outcome_text(outcome)}:", *(f"    {line}" for line in outcome.outline))
    if plan.left:
        yield from [""] * bool(plan.steps)
        yield from left_lines(plan.left)


def left_lines(left: Sequence[Left]) -> Iterator[str]:
    yield from (f"  Left: {text}" for text in dict.fromkeys(map(left_text, left)))


def step_document(path: str, step: Step) -> dict[str, Any]:
    return {
        "kind": step.kind,
        "path": path,
        "class": step.class_name,
        "member": step.member,
        "name": step.name,
        "alternatives": step.alternatives,
        "parameters": step.parameters,
        "members": step.members,
        "text": step_text(step),
    }


def left_document(path: str, left: Left) -> dict[str, Any]:
    return {
        "path": path,
        "class": left.class_name,
        "member": left.member,
        "kind": left.kind or None,
        "reason": left.reason,
    }


def plan_document(path: str, plan: Plan) -> dict[str, Any]:
    outcomes = [
        {
            "member": outcome.member,
            "member_line": outcome.line,
            "before": {"cognitive": outcome.cognitive[0], "lines": outcome.lines[0]},
            "after": {"cognitive": outcome.cognitive[1], "lines": outcome.lines[1]},
            "outline": outcome.outline,
        }
        for outcome in plan.outcomes
    ]
    return {
        "summary": plan_summary(plan),
        "steps": [step_document(path, step) for step in plan.steps],
        "outcomes": outcomes,
        "left": [left_document(path, left) for left in plan.left],
    }


def _alternatives(step: Step) -> str:
    return f"  (or {', '.join(step.alternatives)})" if step.alternatives else ""


def _label(member: str | None) -> str:
    return f"the {member.strip('<>')}" if member and member.startswith("<") else f"{member}()"
