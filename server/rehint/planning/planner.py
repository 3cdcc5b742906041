"""Makes the plan for a class: it mends smell after smell, and measures again, until nothing more can be done."""

import os
from collections.abc import Iterator

from rehint.hints.limits import Limits
from rehint.hints.smells import Smell, smells_of
from rehint.metrics.measure import measure
from rehint.metrics.records import JavaClass
from rehint.planning.members import node_of
from rehint.planning.mend_duplicate import mend_duplicate
from rehint.planning.mend_group import mend_group
from rehint.planning.mend_method import MethodMender
from rehint.planning.mending import Mending, key_of
from rehint.planning.outline import outline_of
from rehint.planning.sizes import Size
from rehint.planning.steps import Left, Outcome, Plan, Target
from rehint.syntax.text import readable

_MOST_ROUNDS = 30
_ELSEWHERE = "it also stands in another class, and only you can say which class should own it"
# Copies are shared before extractions can make them differ, and a group moves once its methods are mended.
_ORDER = {"duplicate": 0, "tangled_method": 1, "long_method": 1, "separable": 2}


class Planner:
    def __init__(self, mending: Mending, target: Target) -> None:
        self._mending = mending
        self._target = target
        self._first_step = len(mending.steps)
        self._reasons: dict[str, str] = {}  # why a smell is left, by the key of its code
        self._declined: set[str] = set()
        self._measured: tuple[object, JavaClass | None] | None = None
        self._before = self._java_class()

    def run(self) -> Plan:
        """If the user quits, `plan` still tells what was done."""
        for _ in range(0 if self._mending.file.tree.flaw else _MOST_ROUNDS * len(self._smells())):
            untried = [smell for smell in self._smells() if self._key(smell) not in self._reasons]
            if not untried:
                break
            smell = min(untried, key=lambda smell: _ORDER[smell.kind])
            key = self._key(smell)
            try:
                reason = self._mend(smell)
            except RecursionError:
                reason = "its code is nested too deeply to plan for"
            if reason:
                self._reasons[key] = reason
        return self.plan()

    def plan(self) -> Plan:
        flaw = self._mending.file.tree.flaw
        left = [
            Left(
                self._target.class_name,
                smell.member.name if smell.member else None,
                smell.kind,
                flaw or self._reasons.get(self._key(smell), "it was not planned for"),
            )
            for smell in self._smells()
        ]
        outcomes = list(self._outcomes())
        changed = {outcome.line for outcome in outcomes}
        for member in self._before.members if self._before else ():
            if member.signature in self._target.copied_elsewhere and member.line not in changed:
                left.append(Left(self._target.class_name, member.name, "duplicate", _ELSEWHERE))
        return Plan(self._mending.steps[self._first_step :], outcomes, left)

    def _mend(self, smell: Smell) -> str | None:
        mending, target = self._mending, self._target
        if smell.group:
            return mend_group(mending, target.class_name, smell.group)
        if smell.places:
            return mend_duplicate(mending, target.class_name, smell.places)
        if smell.member is None or (node := node_of(mending.file, smell.member)) is None:
            return "its code could not be found"
        if smell.member.signature in self._declined:
            return "some of its steps were skipped"
        mender = MethodMender(mending, target.class_name, Size(target.max_cognitive, target.max_lines))
        reason = mender.mend(mending.anchor(node.start))
        if mender.was_declined:
            self._declined.add(smell.member.signature)
        return reason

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
        new_names = {step.name for step in self._mending.steps[self._first_step :]}
        wanted = [m for m in java_class.members if m.signature in target.signatures or m.name in new_names]
        return [smell for smell in smells if any(map(smell.lies_in, wanted))]

    def _key(self, smell: Smell) -> str:
        lines = self._mending.file.tree.lines
        spans = [(place.start_line, place.end_line) for place in smell.places]
        spans = spans or ([(smell.member.line, smell.member.end_line)] if smell.member else [])
        texts = ("".join(lines[first - 1 : last]) for first, last in spans)
        return key_of(str(_ORDER[smell.kind]), *texts, *(smell.group.methods if smell.group else ()))

    def _outcomes(self) -> Iterator[Outcome]:
        after = self._java_class()
        now = {member.signature: member for member in after.members} if after else {}
        new_names = [step.name for step in self._mending.steps[self._first_step :] if step.name]
        for old in self._before.members if self._before else ():
            new = now.get(old.signature)
            if new and new.skeleton != old.skeleton and (node := node_of(self._mending.file, new)):
                sizes = (old.cognitive, new.cognitive), (old.logic_lines, new.logic_lines)
                yield Outcome(old.name, old.line, *sizes, outline_of(node, new_names))
