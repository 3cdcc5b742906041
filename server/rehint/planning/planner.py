"""Makes the plan for a class: it mends smell after smell, and measures again, until nothing more can be done."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rehint.hints.limits import Limits
from rehint.hints.smells import Smell, smells_of
from rehint.metrics.measure import measure
from rehint.metrics.records import JavaClass, Member
from rehint.planning.members import node_of
from rehint.planning.mend_duplicate import mend_duplicate
from rehint.planning.mend_group import mend_group
from rehint.planning.mend_method import MethodMender
from rehint.planning.mending import Anchor, Mending, key_of
from rehint.planning.outline import outline_of
from rehint.planning.sizes import Size
from rehint.planning.steps import Left, Outcome, Plan, Step, Target
from rehint.semantics.file import JavaFile
from rehint.syntax.text import readable

_MOST_ROUNDS = 30
_LINE_NUMBER = re.compile(r"(?:(?<=line )|(?<=lines )|(?<=\d-)|(?<=\d and ))\d+")
_ELSEWHERE = "it also stands in another class, and only you can say which class should own it"
# Copies are shared before extractions can make them differ, and a group moves once its methods are mended.
_ORDER = {"duplicate": 0, "tangled_method": 1, "long_method": 1, "separable": 2}


class _Job(NamedTuple):
    """A smell, by places that outlast the mending of others."""

    smell: Smell
    line: Anchor
    member: Anchor | None


class Planner:
    def __init__(self, mending: Mending, target: Target) -> None:
        self._mending = mending
        self._target = target
        self._steps: list[Step] = []
        self._reasons: dict[str, tuple[str, int]] = {}  # why a smell is left and its line then, by the key of its code
        self._declined: set[str] = set()
        self._left_in_new_classes: list[Left] = []
        self._measured: tuple[object, JavaClass | None] | None = None
        self._before = self._java_class()

    def run(self) -> None:
        """If the user quits, `plan` still tells what was done."""
        for _ in range(0 if self._mending.file.tree.flaw else _MOST_ROUNDS * len(self._smells())):
            untried = [smell for smell in self._smells() if self._key(smell) not in self._reasons]
            if not untried:
                break
            first = min(untried, key=lambda smell: _ORDER[smell.kind])
            # Mending one method leaves the others as they were measured.
            smells = [first] if first.group or first.places else [s for s in untried if not (s.group or s.places)]
            for key, job in {self._key(smell): self._job(smell) for smell in smells}.items():
                self._try(key, job)

    def _job(self, smell: Smell) -> _Job:
        mending = self._mending
        node = node_of(mending.file, smell.member) if smell.member and not smell.places else None
        line = mending.anchor(mending.file.tree.start_of_line(smell.line))
        return _Job(smell, line, mending.anchor(node.start) if node else None)

    def _try(self, key: str, job: _Job) -> None:
        made, line = len(self._mending.steps), self._mending.file.tree.line_of(job.line.offset)
        try:
            if reason := self._mend(job.smell, job.member):
                self._reasons[key] = reason, line
        except RecursionError:
            self._reasons[key] = "its code is nested too deeply to plan for", line
        finally:
            self._steps += self._mending.steps[made:]

    def plan(self, *, is_applied: bool) -> Plan:
        """Lines count in the edited file if it `is_applied`, and in the original one if not."""
        now = self._java_class()
        pairs = list(_counterparts(self._before, now)) if self._before and now else []
        unchanged = {id(new): old for old, new in pairs if new.skeleton == old.skeleton}
        left = [self._left(smell, unchanged, is_applied) for smell in self._smells()] + self._left_in_new_classes
        twinned = (old for old in unchanged.values() if old.signature in self._target.copied_elsewhere)
        left += (Left(self._target.class_name, old.name, "duplicate", _ELSEWHERE) for old in twinned)
        return Plan(self._steps, list(self._outcomes(pair for pair in pairs if id(pair[1]) not in unchanged)), left)

    def _left(self, smell: Smell, unchanged: dict[int, Member], is_applied: bool) -> Left:
        reason, line_then = self._reasons.get(self._key(smell), ("it was not planned for", smell.line))
        member, shift = smell.member, smell.line - line_then
        if not is_applied and member:
            old = unchanged.get(id(member))
            reason, shift = (reason, shift + old.line - member.line) if old else (reason.partition("; for lines")[0], 0)
        reason = self._mending.file.tree.flaw or _LINE_NUMBER.sub(lambda match: str(int(match[0]) + shift), reason)
        return Left(self._target.class_name, member.name if member else None, smell.kind, reason)

    def _mend(self, smell: Smell, member: Anchor | None) -> str | None:
        mending, target = self._mending, self._target
        if smell.group:
            if (reason := mend_group(mending, target.class_name, smell.group)) is None:
                self._mend_new_class()
            return reason
        if smell.places:
            return mend_duplicate(mending, target.class_name, smell.places)
        if smell.member is None or member is None:
            return "its code could not be found"
        if smell.member.signature in self._declined:
            return "some of its steps were skipped"
        mender = MethodMender(mending, target.class_name, Size(target.max_cognitive, target.max_lines))
        reason = mender.mend(member)
        if mender.was_declined:
            self._declined.add(smell.member.signature)
        return reason

    def _mend_new_class(self) -> None:
        """A smell is not mended by moving it out of sight."""
        target = Target(self._mending.steps[-1].name or "", self._target.max_cognitive, self._target.max_lines)
        with self._mending.in_newest_file() as mending:
            planner = Planner(mending, target)
            planner.run()
            self._left_in_new_classes += planner.plan(is_applied=True).left

    def _java_class(self) -> JavaClass | None:
        file = self._mending.file
        if self._measured is None or self._measured[0] is not file:
            groups_from = 0 if self._target.signatures is None else None
            classes = measure(
                readable(file.tree.text), os.path.basename(file.location), groups_from=groups_from
            ).classes
            self._measured = file, next((c for c in classes if c.name == self._target.class_name), None)
        return self._measured[1]

    def _smells(self) -> list[Smell]:
        java_class, target = self._java_class(), self._target
        smells = smells_of(java_class, Limits(target.max_cognitive, target.max_lines)) if java_class else []
        if java_class is None or target.signatures is None:
            return smells
        new_names = {step.name for step in self._steps}
        wanted = [m for m in java_class.members if m.signature in target.signatures or m.name in new_names]
        return [smell for smell in smells if any(map(smell.lies_in, wanted))]

    def _key(self, smell: Smell) -> str:
        lines = self._mending.file.tree.lines
        spans = [(place.start_line, place.end_line) for place in smell.places]
        spans = spans or ([(smell.member.line, smell.member.end_line)] if smell.member else [])
        texts = ("".join(lines[first - 1 : last]) for first, last in spans)
        return key_of(str(_ORDER[smell.kind]), *texts, *(smell.group.methods if smell.group else ()))

    def _outcomes(self, changed: Iterable[tuple[Member, Member]]) -> Iterator[Outcome]:
        new_names = [step.name for step in self._steps if step.name]
        for old, new in changed if self._steps else ():
            if node := node_of(self._mending.file, new):
                sizes = (old.cognitive, new.cognitive), (old.logic_lines, new.logic_lines)
                yield Outcome(old.name, old.line, *sizes, outline_of(node, new_names))


def plan_for(file: JavaFile, target: Target) -> Plan:
    planner = Planner(Mending(file), target)
    planner.run()
    return planner.plan(is_applied=False)


def _counterparts(before: JavaClass, after: JavaClass) -> Iterator[tuple[Member, Member]]:
    """Initializers share a signature, and keep their order."""
    later = defaultdict(list)
    for member in reversed(after.members):
        later[member.signature].append(member)
    return ((old, later[old.signature].pop()) for old in before.members if later[old.signature])
