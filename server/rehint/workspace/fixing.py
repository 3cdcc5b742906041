"""Works out what `fix` changes, file by file. Nothing is written here."""

import logging
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from rehint.edits.change import FileChange
from rehint.errors import RehintError
from rehint.hints.findings import Finding
from rehint.planning.mending import Answer, Decide, Mending, Offer, Quit
from rehint.planning.planner import Planner
from rehint.planning.steps import Left, Plan, Target
from rehint.project.cache import Cache
from rehint.project.parallel import Effort, compute_missing
from rehint.project.rewriting import Rewrite, obstacle_to, why_unwritable
from rehint.refactorings.outcome import Refusal
from rehint.syntax.text import encode_losslessly, readable
from rehint.workspace.advising import target_of
from rehint.workspace.opening import Snapshot, Snapshots
from rehint.workspace.workspace import Survey


class FileFix(Struct):
    plans: list[Plan]
    changes: list[tuple[bytes, bytes | None, bytes]] = []  # each file's path, and its content before and after

    @property
    def rewrites(self) -> list[Rewrite]:
        return [Rewrite(os.fsdecode(path), before, after) for path, before, after in self.changes]

    @property
    def new_files(self) -> set[str]:
        return {rewrite.location for rewrite in self.rewrites if rewrite.before is None}

    def obstacle(self, location: str) -> str | None:
        for rewrite in self.rewrites:
            if reason := obstacle_to(rewrite):
                return reason if rewrite.location == location else f"{os.path.basename(rewrite.location)}: {reason}"
        return None


@dataclass(slots=True)
class Fixes:
    by_location: dict[str, FileFix] = field(default_factory=dict)

    @property
    def rewrites(self) -> list[Rewrite]:
        return [rewrite for fix in self.by_location.values() for rewrite in fix.rewrites]

    def leave_out_the_unwritable(self) -> list[tuple[str, str]]:
        """Gives each file that is left alone, and why."""
        reasons = {location: reason for location, fix in self.by_location.items() if (reason := fix.obstacle(location))}
        for location, reason in reasons.items():
            steps = (step for plan in self.by_location[location].plans for step in plan.steps)
            hosts = dict.fromkeys((step.class_name, step.member) for step in steps)
            self.by_location[location] = _all_left([Left(*host, "", reason) for host in hosts])
        return list(reasons.items())


class _Task(NamedTuple):
    snapshot: Snapshot
    targets: list[Target]


def wanted_findings(survey: Survey, *, everything: bool) -> list[Finding]:
    return [
        finding
        for finding in survey.findings
        if finding.flagged or finding.flagged_methods or (everything and not finding.suppressed and finding.smells)
    ]


def plan_fixes(
    survey: Survey, effort: Effort, *, everything: bool, member: str | None, decide: Decide | None, will_write: bool
) -> Fixes:
    """With `decide`, one file after another, until it quits."""
    targets = defaultdict(list)
    for finding in sorted(wanted_findings(survey, everything=everything), key=lambda f: (f.location, f.line)):
        if (target := target_of(finding, everything=everything, member=member)).signatures != []:
            targets[finding.location].append(target)
    fixes, snapshots, tasks = Fixes(), Snapshots(), {}
    for location, own in targets.items():
        if reason := will_write and why_unwritable(location):
            fixes.by_location[location] = _left_alone(own, reason)
        else:
            tasks[location] = _Task(snapshots.of(survey.files[location]), own)
    planned, claimed = {}, set[str]()
    if decide is None:
        uncached = Cache("fix", FileFix, enabled=False)
        planned = compute_missing("Planning", tasks, _fix_batch, uncached, effort, batch_size=1)
    for location, task in tasks.items():
        fix, has_quit = planned.get(location), False
        if fix is None or fix.new_files & claimed:
            fix, has_quit = _fix(task, _avoiding(claimed, decide))
        fixes.by_location[location] = fix
        claimed |= fix.new_files
        if has_quit:
            break
    for location, problem in survey.problems:
        unread = Left(Path(location).stem, None, "", f"line {problem.line}: {problem.message}")
        fixes.by_location.setdefault(location, _all_left([unread]))
    fixes.by_location = dict(sorted(fixes.by_location.items()))
    return fixes


def single_fix(snapshot: Snapshot, offer: Callable[[Mending], object], decide: Decide | None) -> Fixes:
    """One step that the user chose. A refusal is an error."""
    mending = Mending(snapshot.open(), decide)
    try:
        if flaw := mending.file.tree.flaw:
            raise Refusal(flaw)
        with suppress(Quit):
            offer(mending)
    except RecursionError:
        raise RehintError("the code is nested too deeply to refactor; nothing was changed") from None
    except Refusal as refusal:
        raise RehintError(f"{readable(str(refusal))}; nothing was changed") from None
    return Fixes({snapshot.location: _file_fix(mending, [Plan(mending.steps, [], [])])})


def rewrite_of(change: FileChange) -> Rewrite:
    before = None if change.before is None else encode_losslessly(change.before)
    return Rewrite(change.location, before, encode_losslessly(change.after))


def _avoiding(claimed: set[str], decide: Decide | None) -> Decide:
    """Two files may want a new class of the same name. The later takes another, or keeps its members."""
    tried: set[str] = set()

    def answer(offer: Offer) -> Answer | str:
        if claimed.isdisjoint(change.location for change in offer.changes()):
            return decide(offer) if decide else Answer.APPLY
        name = next((name for name in offer.step.alternatives if name not in tried), None)
        tried.add(name or "")
        return name or Answer.SKIP

    return answer


def _fix_batch(tasks: list[_Task]) -> list[FileFix]:
    return [_fix(task, None)[0] for task in tasks]


def _fix(task: _Task, decide: Decide | None) -> tuple[FileFix, bool]:
    """Also tells whether the user quit."""
    try:
        mending, planners, has_quit = Mending(task.snapshot.open(), decide), list[Planner](), False
        try:
            for target in task.targets:
                planners.append(Planner(mending, target))
                planners[-1].run()
        except Quit:
            has_quit = True
        return _file_fix(mending, [planner.plan(is_applied=True) for planner in planners]), has_quit
    except Exception:  # a fault of ours on one file must not end the run
        logging.getLogger(__name__).exception("internal error: no plan for %r", task.snapshot.location)
        return _left_alone(task.targets, "rehint failed on this file"), False


def _file_fix(mending: Mending, plans: list[Plan]) -> FileFix:
    return FileFix(plans, [(os.fsencode(r.location), r.before, r.after) for r in map(rewrite_of, mending.changes)])


def _left_alone(targets: Sequence[Target], reason: str) -> FileFix:
    return _all_left([Left(target.class_name, None, "", reason) for target in targets])


def _all_left(left: list[Left]) -> FileFix:
    return FileFix([Plan([], [], left)])
