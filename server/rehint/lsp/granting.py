"""Turns wishes into edits that this client can make."""

import re
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types

from rehint.edits.change import FileChange
from rehint.edits.difference import edits_between
from rehint.hints.findings import Hint
from rehint.lsp.commands import SELECT_NAME
from rehint.lsp.document import Document
from rehint.lsp.positions import Positions
from rehint.lsp.session import Session, path_of
from rehint.planning.proposals import Proposal
from rehint.refactorings.outcome import Refusal
from rehint.reports.editor_text import problem_text
from rehint.reports.plan_text import left_text
from rehint.syntax.locate import Spot
from rehint.syntax.text import blanked_lines
from rehint.workspace.mender import Mender
from rehint.workspace.wishes import Fulfilled, Wish

_START = types.Range(types.Position(0, 0), types.Position(0, 0))


class Granting:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._mender = Mender()

    def can_create_files(self, document: Document) -> bool:
        return self._session.client.can.creates_files and path_of(document.uri) is not None

    async def document_for(self, wish: Wish) -> Document:
        if (document := await self._session.up_to_date(wish.uri)) is None:
            raise Refusal(self._session.error_of(wish.uri) or "the file is not open")
        return document

    async def proposals(self, document: Document, hint: Hint) -> dict[str, Proposal]:
        if document.text != document.review.text:
            return {}
        return await self._session.planning(self._mender.proposals, document.review, self._session.open_texts(), hint)

    async def outcome(self, document: Document, wish: Wish) -> Fulfilled:
        """Raises a `Refusal`, as do the next two. It may change nothing."""
        if document.problem:
            raise Refusal(f"the file has {problem_text(document.problem)}")
        if document.text != document.review.text:
            raise Refusal("the file is still being changed")
        arguments = document.review, self._session.open_texts(), wish, self.can_create_files(document)
        return await self._session.planning(self._mender.fulfil, *arguments)

    async def changes(self, document: Document, wish: Wish) -> Fulfilled:
        if not (outcome := await self.outcome(document, wish)).changes:
            objections = [decision.objection for decision in outcome.decisions if decision.objection]
            raise Refusal(next(iter([*objections, *map(left_text, outcome.plan.left)]), "there is nothing to change"))
        if self._session.current_text(document.uri) != document.text:
            raise Refusal("the file has changed since; choose the action again")
        return outcome

    def edit(self, document: Document, outcome: Fulfilled) -> types.WorkspaceEdit:
        edited, *created = outcome.changes
        self._session.await_edit(document.uri, edited.after)
        edits = [
            types.TextEdit(document.positions.of_span(edit.start, edit.end), edit.text)
            for edit in edits_between(document.text, edited.after)
        ]
        if not self._session.client.can.versioned_edits:
            return types.WorkspaceEdit(changes={document.uri: edits})
        changes: list[types.TextDocumentEdit | types.CreateFile] = []
        for change in created:  # first, so that nothing is edited if one of them exists
            uri = uri_of(change, document)
            changes += types.CreateFile(uri), _text_edit(uri, None, [types.TextEdit(_START, change.after)])
        return types.WorkspaceEdit(document_changes=[*changes, _text_edit(document.uri, document.version, edits)])

    def name_selection(self, document: Document, wish: Wish, outcome: Fulfilled) -> types.Command | None:
        """After one extraction, rehint's own extension selects the new name at its call and its declaration."""
        steps = outcome.plan.steps
        is_one_method = wish.kind != "plan" and len(steps) == len(outcome.changes) == 1 and steps[0].name
        if not (is_one_method and self._session.client.can.is_own_extension):
            return None
        text, call = outcome.changes[0].after, re.compile(rf"(?<![\w$]){re.escape(steps[0].name or '')}(?=\s*\()")
        positions = Positions(text, document.codec)
        spots = (Spot(row, *m.span()) for row, line in enumerate(blanked_lines(text)) for m in call.finditer(line))
        return types.Command(
            "Select the name", SELECT_NAME, arguments=[document.uri, list(map(positions.of_spot, spots))]
        )


def uri_of(change: FileChange, document: Document) -> str:
    """The client knows the folder by the path that it was opened with, links and all."""
    path = Path(change.location)
    if change.before is not None:
        return document.uri
    opened = path_of(document.uri)
    if opened and opened.parent.resolve() == path.parent:
        return f"{document.uri.rpartition('/')[0]}/{quote(path.name)}"
    return path.as_uri()


def _text_edit(uri: str, version: int | None, edits: list[types.TextEdit]) -> types.TextDocumentEdit:
    return types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, version), edits)
