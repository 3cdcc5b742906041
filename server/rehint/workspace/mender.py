"""Carries out an editor's wishes on reviewed texts. Nothing is written here. Only one thread may use it."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

import msgspec

from rehint.edits.change import FileChange, applied
from rehint.edits.suppression import silencing, unsilencing
from rehint.hints.findings import Finding, Hint
from rehint.planning.chosen_step import offer_proposal, offer_selection
from rehint.planning.members import node_of
from rehint.planning.mending import Mending
from rehint.planning.planner import Planner
from rehint.planning.proposals import Proposal
from rehint.planning.steps import Plan, Target
from rehint.project.java_sources import sources_root
from rehint.project.live_sources import LiveSources
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import select_span
from rehint.semantics.file import JavaFile
from rehint.semantics.index import Index
from rehint.syntax.declarations import Declaration, TypeDeclaration
from rehint.syntax.locate import Locator
from rehint.workspace.advising import advise_on, target_of
from rehint.workspace.review import Review
from rehint.workspace.wishes import Decision, Fulfilled, Wish, deciding, digest_of, proposal_key

_MOST_RESULTS_KEPT = 32

T = TypeVar("T")


class Mender:
    """It keeps the index of the latest project, and its results for the latest text, while they still hold."""

    def __init__(self) -> None:
        self._sources = LiveSources("")
        self._index = Index(self._sources)
        self._file: JavaFile | None = None
        self._results: dict[Hashable, Any] = {}

    def proposals(self, review: Review, open_texts: Mapping[str, str], hint: Hint) -> dict[str, Proposal]:
        """By their keys, the best first."""
        return self._proposals(self._open(review, open_texts), hint)

    def fulfil(self, review: Review, open_texts: Mapping[str, str], wish: Wish, can_create_files: bool) -> Fulfilled:
        """Raises a `Refusal` if it cannot. A plan may have no step, and then says why."""
        if wish.digest not in ("", digest_of(review.text)):
            raise Refusal("the file has changed since; choose the action again")
        file, hint = self._open(review, open_texts), review.named(wish.name)
        if file.tree.flaw:
            raise Refusal(file.tree.flaw)
        question = msgspec.json.encode((msgspec.structs.replace(wish, digest=""), hint and _target(hint)))
        try:
            return self._remembered(question, lambda: self._fulfil(file, wish, hint, can_create_files))
        except RecursionError:
            raise Refusal("the code is nested too deeply to refactor") from None

    def _fulfil(self, file: JavaFile, wish: Wish, hint: Hint | None, can_create_files: bool) -> Fulfilled:
        decisions: list[Decision] = []
        mending = Mending(file, deciding(wish, can_create_files, decisions))
        if wish.kind == "selection":
            offer_selection(mending, select_span(file.tree, *wish.span), None)
        elif hint is None:
            raise Refusal(f"{wish.name} is no longer in this file, or has nothing left to mend")
        elif wish.kind == "plan":
            planner = Planner(mending, _target(hint))
            planner.run()
            return Fulfilled(mending.changes, planner.plan(is_applied=False), decisions)
        elif wish.kind == "proposal":
            if (proposal := self._proposals(file, hint).get(wish.key)) is None:
                raise Refusal("that code has changed, and the step is no longer proposed")
            offer_proposal(mending, proposal, None)
        else:
            return _with_suppression_changed(file, hint, wish)
        return Fulfilled(mending.changes, Plan(mending.steps, [], []), decisions)

    def _proposals(self, file: JavaFile, hint: Hint) -> dict[str, Proposal]:
        finding, target = hint if isinstance(hint, Finding) else hint.owner, _target(hint)

        def advised() -> dict[str, Proposal]:
            advice = advise_on(file, finding.model, finding.java_class, target, "helpful", with_plan=False)
            return {proposal_key(proposal, file.tree.text): proposal for proposal in advice.proposals}

        return self._remembered((msgspec.json.encode(target), finding.code_probability), advised)

    def _open(self, review: Review, open_texts: Mapping[str, str]) -> JavaFile:
        location = review.file.location
        root = sources_root(location, review.text.encode(errors="replace"), review.file.project.root)
        is_other_project = root != self._sources.root
        if is_other_project:
            self._sources = LiveSources(root)
        if self._sources.catch_up(open_texts) or is_other_project:
            self._index, self._file = Index(self._sources), None
        if self._file is None or (self._file.location, self._file.tree.text) != (location, review.text):
            self._file, self._results = JavaFile(location, review.text, self._index), {}
        return self._file

    def _remembered(self, question: Hashable, work: Callable[[], T]) -> T:
        if question not in self._results:
            if len(self._results) >= _MOST_RESULTS_KEPT:
                del self._results[next(iter(self._results))]
            self._results[question] = work()
        result: T = self._results[question]
        return result


def _target(hint: Hint) -> Target:
    if isinstance(hint, Finding):
        return target_of(hint, everything=True)
    return target_of(hint.owner, everything=True, member=hint.member.signature)


def _with_suppression_changed(file: JavaFile, hint: Hint, wish: Wish) -> Fulfilled:
    tree = file.tree
    declarations: list[Declaration]
    if isinstance(hint, Finding):
        name_at = tree.start_of_line(hint.line) + Locator(tree.text).name(hint.line, hint.name).start
        node = tree.node_at(name_at, name_at + 1).parent
        declarations = [node] if isinstance(node, TypeDeclaration) else []
    else:
        # A method in a field's initializer or an enum constant is also silenced by that holder.
        member = node_of(file, hint.member)
        around = [member, *member.ancestors()] if member and hint.member.kind != "initializer" else []
        declarations = [d for d in around if isinstance(d, Declaration) and not isinstance(d, TypeDeclaration)]
    if wish.kind == "silence":
        edits = silencing(declarations[0], wish.reason) if declarations and not hint.suppressed else []
    else:
        edits = [edit for declaration in declarations for edit in unsilencing(declaration)]
    if not edits:
        raise Refusal("it cannot take an annotation" if wish.kind == "silence" else "it is not silenced")
    return Fulfilled([FileChange(file.location, tree.text, applied(tree.text, edits))])
