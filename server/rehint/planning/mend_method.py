"""Mends a tangled or long method: guard clauses where they pay, then a set of extractions chosen as a whole."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rehint.edits.change import moved_by
from rehint.planning.choosing import Choice, Chooser, aim_under
from rehint.planning.guards import Guard, best_guard
from rehint.planning.making_cuts import CutMaker
from rehint.planning.members import name_of
from rehint.planning.mending import Anchor, Mending, key_of
from rehint.planning.sizes import Size, Sizes
from rehint.planning.steps import Step
from rehint.refactorings.guard_clause import REWRITES, guard_clause
from rehint.refactorings.outcome import Refactored, Refusal, member_at
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import member_holding
from rehint.syntax.node import Node
from rehint.syntax.text import KEYWORDS, readable

MOST_LINES = 6000
_MOST_GUARDS = 6
_COST_OF_A_GUARD = 0.5
_WORTH_OF_A_POINT = 0.08
_LEAST_SHARE_MENDED = 0.6
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class _Tried:
    guard: Guard
    result: Refactored


class MethodMender:
    def __init__(self, mending: Mending, class_name: str, limit: Size) -> None:
        self._mending = mending
        self._class_name = class_name
        self._limit = limit
        self._passed_over: set[str] = set()
        self._first_host = ""
        self.was_declined = False

    def mend(self, member: Anchor) -> str | None:
        """One round, for the method and the new ones that it leaves too large. Says why if it made no step."""
        mending = self._mending
        node = member_at(mending.file, member.offset)
        self._first_host = self._first_host or name_of(node)
        if node.last_line - node.line >= MOST_LINES:
            return f"it has more than {MOST_LINES:,} lines, too many to plan for"
        chooser = Chooser(mending.file, node, self._limit)
        before, (guards, guarded) = chooser.size, self._with_guards(member.offset)
        if guarded and self._rank(guarded.choice, guards) < self._rank(chooser.choice, []):
            chooser = guarded
        if not self._is_worthwhile(before, chooser.choice.size):
            return _why_not(chooser)
        made = len(mending.steps)
        if chooser is guarded and not all(map(self._offer_guard, guards)):
            chooser = Chooser(mending.file, member_at(mending.file, member.offset), self._limit)
        self._extract(chooser.choice)
        if len(mending.steps) > made:
            return None
        return "its steps were skipped" if self.was_declined else _why_not(chooser)

    def _rank(self, choice: Choice, guards: list[_Tried]) -> tuple[float, float]:
        cost = sum(_COST_OF_A_GUARD - _WORTH_OF_A_POINT * tried.guard.gain for tried in guards)
        return _excess(choice.size, self._limit), choice.cost + cost

    def _is_worthwhile(self, before: Size, after: Size) -> bool:
        left = _excess(after, self._limit)
        return after != before and left <= (1 - _LEAST_SHARE_MENDED) * _excess(before, self._limit)

    def _with_guards(self, offset: int) -> tuple[list[_Tried], Chooser | None]:
        """A trial, on copies of the file. Gives the guards, and the cuts that are needed still."""
        file, guards = self._mending.file, list[_Tried]()
        with suppress(Refusal):
            while len(guards) < _MOST_GUARDS and (guard := self._next_guard(file, offset)):
                result = guard_clause(file, guard.statement, REWRITES[guard.form])
                file, offset = result.file, moved_by(result.edits, offset)
                guards.append(_Tried(guard, result))
        return guards, Chooser(file, member_at(file, offset), self._limit) if guards else None

    def _next_guard(self, file: JavaFile, offset: int) -> Guard | None:
        member = member_at(file, offset)
        is_tangled = Sizes(member).whole.cognitive > aim_under(self._limit).cognitive
        return best_guard(file, member, self._passed_over) if is_tangled else None

    def _offer_guard(self, tried: _Tried) -> bool:
        statement = tried.guard.statement
        step = self._step("guard_clause", statement, statement.text, form=tried.guard.form)
        if not (is_made := self._mending.offer(step, lambda _: tried.result)):
            self._passed_over.add(statement.condition.plain_text)
            self.was_declined = True
        return is_made

    def _extract(self, choice: Choice) -> None:
        maker = CutMaker(self._mending, choice.cuts, self._step)
        maker.share_twins(self._class_name)
        made = maker.run()
        self.was_declined |= maker.was_declined
        file, aim = self._mending.file, aim_under(self._limit)
        for method in [method for method in made if not Sizes(member_at(file, method.offset)).whole.fits(aim)]:
            self.mend(method)

    def _step(self, kind: str, code: Node, text: str, **details: Any) -> Step:
        member = readable(name_of(member_holding(code)[1]))
        subject = readable(text.splitlines()[0].strip())
        # An editor's choices must outlast a new name for the method, and a guard clause more or less in the code.
        key = key_of(kind, self._first_host, subject, *sorted(set(_WORD.findall(text)) - KEYWORDS))
        return Step(kind, key, self._class_name, member, subject=subject, **details)


def _excess(size: Size, limit: Size) -> float:
    return max(0.0, size.cognitive / limit.cognitive - 1) + max(0.0, size.lines / limit.lines - 1)


def _why_not(chooser: Chooser) -> str:
    if obstacle := chooser.main_obstacle:
        return f"too little of it can be extracted well; {readable(obstacle)}"
    return "no part of it is large enough, needs few enough variables, and has a telling name"
