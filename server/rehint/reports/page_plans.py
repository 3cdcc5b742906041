"""The report's data on what to fix first. `page/plan.js` draws it."""

from collections import Counter
from pathlib import Path

from rehint.planning.steps import Outcome
from rehint.project.rewriting import Rewrite
from rehint.reports.documents import Document
from rehint.reports.escaping import shown_path
from rehint.reports.gate_text import fix_command_for
from rehint.reports.patches import patch
from rehint.reports.plan_text import left_text, outcome_text, step_text
from rehint.reports.wording import count, listed
from rehint.workspace.overview import Overview
from rehint.workspace.priorities import Priority

_HEADER_LINES_OF_A_PATCH = 2


def plans_data(overview: Overview, given_model: Path | None) -> list[Document]:
    root = str(overview.root)
    indexes = {finding: index for index, finding in enumerate(overview.survey.findings)}
    options = [f"--model={shown_path(given_model.absolute(), root)}"] if given_model else []
    return [
        _plan(priority, root)
        | {
            "owners": [indexes[finding] for finding in priority.findings],
            "command": fix_command_for(shown_path(priority.findings[0].location, root), *options),
        }
        for priority in overview.priorities
    ]


def _plan(priority: Priority, root: str) -> Document:
    plans = priority.fix.plans
    outcomes = sorted((outcome for plan in plans for outcome in plan.outcomes), key=_cognitive_change)
    diffs = {shown_path(rewrite.location, root): _diff_lines(rewrite) for rewrite in priority.fix.rewrites}
    gains = [f"Mends {priority.mended:,} of {count(priority.smells, 'smell')}."]
    gains += [f"Takes {outcome_text(outcome)}." for outcome in outcomes[:1]]
    return {
        "mended": priority.mended,
        "gain": " ".join(gains),
        "cost": _cost(priority, [line for lines in diffs.values() for line in lines]),
        "steps": [step_text(step) for plan in plans for step in plan.steps],
        "left": list(dict.fromkeys(left_text(left) for plan in plans for left in plan.left)),
        "diffs": list(diffs.items()),
    }


def _cognitive_change(outcome: Outcome) -> int:
    return outcome.cognitive[1] - outcome.cognitive[0]


def _diff_lines(rewrite: Rewrite) -> list[str]:
    lines = patch([rewrite]).decode(errors="replace").split("\n")[_HEADER_LINES_OF_A_PATCH:-1]
    return [line.removesuffix("\r") for line in lines]


def _cost(priority: Priority, diff: list[str]) -> str:
    steps = [step for plan in priority.fix.plans for step in plan.steps]
    classes = sum(bool(step.members) for step in steps)
    methods = sum(step.name is not None for step in steps) - classes
    made = [count(methods, "new method")] * bool(methods) + [count(classes, "new class", "new classes")] * bool(classes)
    signs = Counter(line[:1] for line in diff)
    review = f"+{signs['+']:,} \N{MINUS SIGN}{signs['-']:,} lines to review"
    return f"{count(len(steps), 'step')}{' with ' if made else ''}{listed(made)}; {review}."
