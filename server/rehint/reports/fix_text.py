"""What `fix` did and left."""

from collections.abc import Iterator
from typing import Any

from rehint.reports.escaping import shown_path
from rehint.reports.plan_text import left_document, left_lines, outcome_text, step_document, step_text
from rehint.reports.wording import count
from rehint.workspace.fixing import Fixes


def fix_lines(fixes: Fixes, *, everything: bool) -> Iterator[str]:
    steps = left = 0
    for location, fix in fixes.by_location.items():
        if any(plan.steps or plan.left for plan in fix.plans):
            yield shown_path(location)
            for plan in fix.plans:
                yield from (f"  {step_text(step)}" for step in plan.steps)
                yield from (f"  That took {outcome_text(outcome)}." for outcome in plan.outcomes)
                yield from left_lines(plan.left)
                steps, left = steps + len(plan.steps), left + len(plan.left)
            yield ""
    done = f"Made {count(steps, 'step')} in {count(len(fixes.rewrites), 'file')}" if steps else "Nothing was changed"
    if left or steps or fixes.by_location:
        yield f"{done}; {count(left, 'smell')} left." if left else f"{done}."
    else:
        yield (
            "There is no smell to mend." if everything else "There is no hint to mend. With --all, any smell is mended."
        )


def fix_document(fixes: Fixes) -> dict[str, Any]:
    plans = [(shown_path(location), plan) for location, fix in fixes.by_location.items() for plan in fix.plans]
    return {
        "applied": [step_document(path, step) for path, plan in plans for step in plan.steps],
        "left": [left_document(path, left) for path, plan in plans for left in plan.left],
        "files": [shown_path(rewrite.location) for rewrite in fixes.rewrites],
    }
