"""Mends a tangled or long method: guard clauses where they pay, then a set of extractions chosen as a whole."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rehint.edits.change import moved_by
from rehint.planning.choosing import Choice, Chooser, aim_under
from rehint.planning.cut import ConditionCut
from rehint.planning.guards import Guard, best_guard
from rehint.planning.members import name_of
from rehint.planning.mending import Anchor, Mending, key_of
from rehint.planning.naming import Naming
from rehint.planning.sizes import Size, Sizes
from rehint.planning.steps import Step
from rehint.refactorings.extract_condition import ConditionExtraction
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.guard_clause import REWRITES, guard_clause
from rehint.refactorings.method_names import is_safe_to_propose
from rehint.refactorings.outcome import Refactored, Refusal, member_at
from rehint.refactorings.selection import select_span, with_comments
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import Function, member_holding
from rehint.syntax.node import Node
from rehint.syntax.text import KEYWORDS, readable

MOST_LINES = 6000
_MOST_GUARDS = 6
_COST_OF_A_GUARD = 0.5
_WORTH_OF_A_POINT = 0.08
_LEAST_SHARE_MENDED = 0.6
_ALTERNATIVES = 2
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class _Pending:
    """A chosen cut, by places that outlast the cuts before it."""

    start: Anchor
    last_character: Anchor
    is_condition: bool
    naming: Naming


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
        self._latest: Anchor | None = None  # of the new methods
        self._reserved: list[str] = []  # the names that cuts still to come would like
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
        anchor = self._mending.anchor
        pending = [
            _Pending(anchor(cut.start), anchor(cut.end - 1), isinstance(cut, ConditionCut), cut.naming)
            for cut in choice.cuts
            if cut.naming
        ]
        self._reserved += (cut.naming.names[0] for cut in pending)
        for cut in pending:
            self._reserved.remove(cut.naming.names[0])
            with suppress(Refusal):
                if (made := self._offer_cut(cut)) is not None:
                    self._latest = self._mending.anchor(made.start)
                    if not Sizes(made).whole.fits(aim_under(self._limit)):
                        self.mend(self._latest)

    def _offer_cut(self, cut: _Pending) -> Node | None:
        """Gives the new method, if it is made. New methods stand in the order of their calls."""
        file, start, end = self._mending.file, cut.start.offset, cut.last_character.offset + 1
        extraction: ConditionExtraction | Extraction
        if cut.is_condition:
            code = file.tree.node_at(start, end)
            extraction, kind = ConditionExtraction(file, code), "extract_condition"
        else:
            statements = select_span(file.tree, start, end).statements
            code, extraction, kind = statements[0], Extraction(file, with_comments(statements)), "extract_method"
        names = [name for name in cut.naming.names if is_safe_to_propose(name, file, code)]
        names.sort(key=self._reserved.__contains__)
        if not names:
            raise Refusal("every name for it is taken")
        method = extraction.method
        method.follow(member_at(file, self._latest.offset) if self._latest else None)
        parameters = [readable(parameter.name) for parameter in method.parameters]
        step = self._step(
            kind,
            code,
            file.tree.text[start:end],
            name=names[0],
            alternatives=names[1 : 1 + _ALTERNATIVES],
            parameters=parameters,
        )
        host = self._mending.anchor(method.host.start)
        if not self._mending.offer(step, extraction.named):
            self.was_declined = True
            return None
        siblings = member_holding(member_at(self._mending.file, host.offset))[0].members
        return next(
            node for node in siblings if isinstance(node, Function) and node.name == self._mending.steps[-1].name
        )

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
