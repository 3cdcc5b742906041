"""What can be done at a place: a hint's plan, its single steps, ways to dismiss it, and extracting a selection."""

from dataclasses import dataclass
from typing import Any

import msgspec
from lsprotocol import types

from rehint.hints.findings import Finding, Hint
from rehint.lsp import commands
from rehint.lsp.client import Client
from rehint.lsp.document import Document
from rehint.lsp.granting import Granting
from rehint.lsp.hints import diagnostic
from rehint.planning.proposals import ExtractMethod, Proposal
from rehint.refactorings.outcome import Refusal
from rehint.reports.editor_text import label, plan_title
from rehint.reports.steps import step
from rehint.workspace.wishes import Fulfilled, Wish, digest_of

QUICK_FIX = types.CodeActionKind.QuickFix
EXTRACT = types.CodeActionKind.RefactorExtract
REWRITE = types.CodeActionKind.RefactorRewrite
KINDS = (QUICK_FIX, EXTRACT, REWRITE)

Actions = list[types.CodeAction]


@dataclass(frozen=True, slots=True)
class Menu:
    """The answer to one request. An editor asks by itself at every move of the cursor, which must start no work."""

    client: Client
    granting: Granting
    document: Document
    asked: types.Range
    context: types.CodeActionContext

    async def entries(self) -> list[types.CodeAction | types.Command]:
        actions = [action for action in await self._actions() if self._wants(action.kind or "")]
        if self.client.can.action_literals:
            return [*actions]
        return [action.command for action in actions if action.command]

    @property
    def _is_automatic(self) -> bool:
        return self.context.trigger_kind == types.CodeActionTriggerKind.Automatic

    def _wants(self, kind: str) -> bool:
        """`refactor` includes `refactor.extract`."""
        return any(not only or (kind + ".").startswith(only + ".") for only in self.context.only or [""])

    def _touches(self, first_line: int, last_line: int) -> bool:
        first, last = self.document.line(first_line), self.document.line(last_line)
        return first <= self.asked.end.line + 1 and self.asked.start.line + 1 <= last

    async def _actions(self) -> Actions:
        if self.document.text != self.document.review.text and not self.document.problem:
            return await self._for_the_selection()  # it has not been measured
        hints = self.document.review.hints
        # Of a class and a method on one line, the nearer comes first.
        named = sorted((h for h in hints.shown if self._touches(h.line, h.line)), key=self._distance)
        actions = [] if named and self.asked.start.line == self.asked.end.line else await self._for_the_selection()
        is_selection = bool(actions)
        for hint in named[:1]:
            actions += await self._on_the_name(hint)
        if not named and not is_selection and (self._wants(EXTRACT) or self._wants(REWRITE)):
            actions += await self._inside_a_method()
        return actions + ([] if self._is_automatic else await self._ways_to_restore())

    def _distance(self, hint: Hint) -> tuple[int, int]:
        name, cursor = self.document.name_range(hint).start, self.asked.start
        return abs(name.line - cursor.line), abs(name.character - cursor.character)

    async def _on_the_name(self, hint: Hint) -> Actions:
        """Editors group actions by kind, and VS Code's hover has only quick fixes: so these all are, if they may be."""
        if not self._wants(QUICK_FIX):
            return await self._refactorings(hint, REWRITE, EXTRACT)
        actions = [*await self._refactorings(hint, QUICK_FIX, QUICK_FIX), *await self._ways_to_dismiss(hint)]
        answered = diagnostic(self.document, hint, with_related=False)
        for action in actions:
            action.diagnostics = [answered]
        return actions

    async def _inside_a_method(self) -> Actions:
        hints = self.document.review.hints
        smelly = [method for finding in hints.classes for method in finding.methods if not method.suppressed]
        around = (m for m in (*hints.methods, *smelly) if self._touches(m.line, m.end_line) and m.smells)
        method = next(around, None)
        return await self._refactorings(method, REWRITE, EXTRACT) if method else []

    async def _refactorings(
        self, hint: Hint, plan_kind: types.CodeActionKind, step_kind: types.CodeActionKind
    ) -> Actions:
        actions = await self._plan(hint, plan_kind) if self._wants(plan_kind) else []
        if self._is_automatic or not self._wants(step_kind):
            return actions
        for key, proposal in (await self.granting.proposals(self.document, hint)).items():
            if self._can_apply(proposal):
                actions += await self._lazily(step(proposal), step_kind, self._wish("proposal", hint, key=key))
        return actions

    async def _plan(self, hint: Hint, kind: types.CodeActionKind) -> Actions:
        wish = self._wish("plan", hint)
        try:
            is_worked_out = self.document.problem or not self._is_automatic
            outcome = await self.granting.changes(self.document, wish) if is_worked_out else None
        except Refusal:
            # Something harmless comes first even so, or Enter would hide the hint.
            why = f"No plan mends {label(hint)}: show why"
            return [self._command(why, kind, commands.SHOW_DETAILS, self.document.uri, hint.name)] * (kind == QUICK_FIX)
        apply = self._offer(plan_title(hint, outcome.plan if outcome else None), kind, wish, outcome)
        apply.is_preferred = kind == QUICK_FIX or None
        preview = self._command(
            f"Preview the plan for {label(hint)}…", kind, commands.PREVIEW, msgspec.to_builtins(wish)
        )
        return [apply, preview] if self.client.can.is_own_extension else [apply]

    async def _for_the_selection(self) -> Actions:
        if self.asked.start >= self.asked.end or not self._wants(EXTRACT):
            return []
        document = self.document
        start, end = map(document.positions.offset, (self.asked.start, self.asked.end))
        wish = Wish("selection", document.uri, span=(start, end), digest=digest_of(document.text))
        may_be_statements = ";" in document.text[start:end]
        if self._is_automatic:
            return [self._offer("Extract Method", EXTRACT, wish, None)] * may_be_statements
        try:
            outcome = await self.granting.changes(document, wish)
        except Refusal as refusal:
            if may_be_statements and self.client.can.is_own_extension and not self.context.only:
                # VS Code lists disabled actions only under Refactor.
                return [self._offer(f"Cannot extract a method: {refusal}", EXTRACT, wish, None)]
            if self.client.can.disabled_actions:
                return [types.CodeAction("Extract Method", EXTRACT, disabled=types.CodeActionDisabled(str(refusal)))]
            if may_be_statements:
                self.client.tell(f"cannot extract a method: {refusal}")
            return []
        (made,) = outcome.plan.steps
        return [self._offer(f"Extract Method {made.name}({', '.join(made.parameters)})", EXTRACT, wish, outcome)]

    async def _ways_to_dismiss(self, hint: Hint) -> Actions:
        title = f"Not now: hide this hint until {label(hint)} gets worse"
        actions = [self._command(title, QUICK_FIX, commands.POSTPONE, self.document.uri, hint.name)]
        if self.document.problem or not (isinstance(hint, Finding) or hint.member.kind != "initializer"):
            return actions
        title, wish = f"Silence {label(hint)}, with a reason", self._wish("silence", hint)
        if self.client.can.is_own_extension:
            return [*actions, self._command(title, QUICK_FIX, commands.SILENCE, msgspec.to_builtins(wish))]
        return actions + await self._at_once(title, QUICK_FIX, wish)

    async def _ways_to_restore(self) -> Actions:
        actions = []
        for hint, cause in self.document.review.hints.hidden if self._wants(QUICK_FIX) else ():
            if cause == "postponed" and self._touches(hint.line, hint.line):
                title, uri = f"Show the postponed hint for {label(hint)} again", self.document.uri
                actions.append(self._command(title, QUICK_FIX, commands.RESTORE_POSTPONED, uri, hint.name))
            elif cause == "silenced" and self._touches(hint.line, hint.line):
                title = f"Stop silencing {label(hint)}"
                actions += await self._at_once(title, QUICK_FIX, self._wish("unsilence", hint))
        return actions

    def _can_apply(self, proposal: Proposal) -> bool:
        if isinstance(proposal, ExtractMethod):
            return True
        return proposal.obstacle is None and self.granting.can_create_files(self.document)

    def _wish(self, kind: Any, hint: Hint, key: str = "") -> Wish:
        return Wish(kind, self.document.uri, hint.name, key)

    async def _lazily(self, title: str, kind: types.CodeActionKind, wish: Wish) -> Actions:
        can = self.client.can
        is_put_off = can.resolves_edits or not can.action_literals
        return [self._offer(title, kind, wish, None)] if is_put_off else await self._at_once(title, kind, wish)

    async def _at_once(self, title: str, kind: types.CodeActionKind, wish: Wish) -> Actions:
        try:
            outcome = None if self._is_automatic else await self.granting.changes(self.document, wish)
        except Refusal:
            return []
        return [self._offer(title, kind, wish, outcome)]

    def _offer(self, title: str, kind: types.CodeActionKind, wish: Wish, outcome: Fulfilled | None) -> types.CodeAction:
        """With its edit if that is known; or else to be resolved; or else as a command that has the server apply it."""
        can = self.client.can
        if outcome and can.action_literals:
            return with_edit(types.CodeAction(title, kind), self.granting, self.document, wish, outcome)
        if can.resolves_edits and can.action_literals:
            return types.CodeAction(title, kind, data=msgspec.to_builtins(wish))
        return self._command(title, kind, commands.APPLY, msgspec.to_builtins(wish))

    @staticmethod
    def _command(title: str, kind: types.CodeActionKind, command: str, *arguments: object) -> types.CodeAction:
        return types.CodeAction(title, kind, command=types.Command(title, command, arguments=list(arguments)))


def with_edit(
    action: types.CodeAction, granting: Granting, document: Document, wish: Wish, outcome: Fulfilled
) -> types.CodeAction:
    action.edit = granting.edit(document, outcome)
    action.command = granting.name_selection(document, wish, outcome)
    return action
