"""Makes the cuts that were chosen for a method.

Reading a file again is the dear part of a step. So neighbours that change nothing but their own lines are worked out on
one reading, and verified together.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from rehint.edits.change import Edit, overlap
from rehint.metrics.code import to_code
from rehint.metrics.pattern import Pattern
from rehint.planning.cut import ConditionCut, Cut
from rehint.planning.members import name_of
from rehint.planning.mend_duplicate import MOST_COPIES, offer_sharing
from rehint.planning.mending import Anchor, Draft, Mending
from rehint.planning.steps import Step
from rehint.refactorings.extract_condition import ConditionExtraction
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.method_names import is_safe_to_propose
from rehint.refactorings.outcome import Refactored, Refusal, member_at, verified
from rehint.refactorings.selection import select_span, with_comments
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import Function, member_holding
from rehint.syntax.node import Node
from rehint.syntax.text import readable

_ALTERNATIVES = 2


class StepFor(Protocol):
    def __call__(self, kind: str, code: Node, text: str, **details: Any) -> Step: ...


@dataclass(frozen=True, slots=True)
class _Pending:
    """A cut, by places that outlast the cuts before it."""

    start: Anchor
    last_character: Anchor
    is_condition: bool
    names: list[str]

    @property
    def span(self) -> tuple[int, int]:
        return self.start.offset, self.last_character.offset + 1


@dataclass(frozen=True, slots=True)
class _Prepared:
    cut: _Pending
    step: Step
    extraction: Extraction | ConditionExtraction


class CutMaker:
    def __init__(self, mending: Mending, cuts: Sequence[Cut], step_for: StepFor) -> None:
        self._mending = mending
        self._step_for = step_for
        self._pending = deque(
            _Pending(mending.anchor(cut.start), mending.anchor(cut.end - 1), isinstance(cut, ConditionCut), names)
            for cut in cuts
            if cut.naming and (names := cut.naming.names)
        )
        self._made: list[Anchor] = []
        self.was_declined = False

    def share_twins(self, class_name: str) -> None:
        """Cuts that are copies of each other get one method, however short they are."""
        mending, twins = self._mending, defaultdict(list)
        for cut in self._pending:
            if not cut.is_condition:
                twins[Pattern(to_code(mending.file.tree.text[slice(*cut.span)])).marks].append(cut)
        for cuts in (cuts for cuts in twins.values() if 1 < len(cuts) <= MOST_COPIES):
            with suppress(Refusal):
                copies = [with_comments(select_span(mending.file.tree, *cut.span).statements) for cut in cuts]
                host = readable(name_of(member_holding(copies[0].first)[1]))
                self.was_declined |= not offer_sharing(mending, class_name, host, copies)
                self._pending = deque(cut for cut in self._pending if cut not in cuts)

    def run(self) -> list[Anchor]:
        """Gives the new methods. They stand in the order of their calls."""
        may_join = True
        while self._pending:
            batch = self._next_batch(may_join)
            try:
                self._make(batch)
            except Refusal:
                if len(batch) > 1:  # one by one, only the cut at fault is lost
                    self._pending.extendleft(prepared.cut for prepared in reversed(batch))
                    may_join = False
        return self._made

    def _next_batch(self, may_join: bool) -> list[_Prepared]:
        batch: list[_Prepared] = []
        taken: set[str] = set()
        while self._pending and (not batch or (may_join and batch[0].extraction.is_self_contained)):
            with suppress(Refusal):
                prepared = self._prepare(self._pending[0], taken)
                extraction = prepared.extraction
                if batch and not (extraction.is_self_contained and extraction.method.host is _host_of(batch)):
                    break
                batch.append(prepared)
                taken.add(prepared.step.name or "")
            self._pending.popleft()
        return batch

    def _prepare(self, cut: _Pending, taken: set[str]) -> _Prepared:
        file, (start, end) = self._mending.file, cut.span
        extraction: ConditionExtraction | Extraction
        if cut.is_condition:
            code = file.tree.node_at(start, end)
            extraction, kind = ConditionExtraction(file, code), "extract_condition"
        else:
            statements = select_span(file.tree, start, end).statements
            code, extraction, kind = statements[0], Extraction(file, with_comments(statements)), "extract_method"
        names = [name for name in cut.names if name not in taken and is_safe_to_propose(name, file, code)]
        if not names:
            raise Refusal("every name for it is taken")
        extraction.method.follow(member_at(file, self._made[-1].offset) if self._made else None)
        step = self._step_for(
            kind,
            code,
            file.tree.text[start:end],
            name=names[0],
            alternatives=names[1 : 1 + _ALTERNATIVES],
            parameters=[readable(parameter.name) for parameter in extraction.method.parameters],
        )
        return _Prepared(cut, step, extraction)

    def _make(self, batch: list[_Prepared]) -> None:
        if not batch:
            return
        mending, host = self._mending, _host_of(batch)
        place = mending.anchor(host.start)
        drafts = [Draft(prepared.step, prepared.extraction.edits) for prepared in batch]
        names = mending.offer_together(drafts, partial(_verified_together, mending.file, host))
        self.was_declined |= len(names) < len(batch)
        siblings = member_holding(member_at(mending.file, place.offset))[0].members
        self._made += (
            mending.anchor(node.start) for node in siblings if isinstance(node, Function) and node.name in names
        )


def _verified_together(file: JavaFile, host: Node, edits: list[Edit], names: list[str]) -> Refactored:
    if overlap(edits):
        raise Refusal("the steps would change the same code")
    return verified(file, edits, [host], *names)


def _host_of(batch: list[_Prepared]) -> Node:
    return batch[0].extraction.method.host
