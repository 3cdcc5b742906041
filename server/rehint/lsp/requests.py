"""Handlers for what a user asks for: lenses, hovers, actions, their commands, and the views."""

import asyncio
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from rehint.errors import RehintError
from rehint.hints.findings import Finding
from rehint.lsp import actions, commands, hints, panels
from rehint.lsp.document import Document
from rehint.lsp.session import Session
from rehint.project.postponed import save_postponed
from rehint.reports.documents import Document as Json
from rehint.reports.hint_text import hint
from rehint.reports.steps import benefit, cost, step
from rehint.workspace.visibility import postpone


def register(server: LanguageServer, session: Session) -> None:
    _register_features(server, session)
    _register_commands(server, session)
    _register_views(server, session)


def _register_features(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    async def code_lenses(params: types.CodeLensParams) -> list[types.CodeLens]:
        document = await session.settled(params.text_document.uri) if session.shows_lenses else None
        return list(hints.code_lenses(document, session.current_text(document.uri))) if document else []

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        document = await session.up_to_date(params.text_document.uri)
        return hints.hover(document, params.position) if document else None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=actions.KINDS))
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        # An editor asks by itself at every keystroke, which must not start any work.
        is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        document = await (session.settled if is_automatic else session.up_to_date)(params.text_document.uri)
        if document is None or document.review.text != session.current_text(document.uri):
            return []
        found = await asyncio.to_thread(lambda: list(actions.code_actions(document, params.range)))
        wanted = tuple(params.context.only or [""])
        return [action for action in found if action.kind and action.kind.startswith(wanted)]


def _register_commands(server: LanguageServer, session: Session) -> None:
    def tell(message: str) -> None:
        server.window_show_message(types.ShowMessageParams(types.MessageType.Info, message))

    @server.command(commands.SHOW_DETAILS)
    async def show_details(uri: str, name: str) -> None:
        if found := await _find(session, uri, name):
            tell(hint(found[1]))

    @server.command(commands.SHOW_PROPOSAL)
    async def show_proposal(uri: str, name: str, index: int) -> None:
        found = await _find(session, uri, name)
        proposals = await asyncio.to_thread(found[0].review.proposals, found[1]) if found else []
        if found is None or index >= len(proposals):
            tell("rehint: the class has changed; ask for its code actions again")
            return
        proposal, window = proposals[index], server.client_capabilities.window
        if window and window.show_document and window.show_document.support:
            selection = actions.selection(found[0], proposal)[0]
            server.window_show_document(types.ShowDocumentParams(uri, take_focus=True, selection=selection))
        tell(f"{step(proposal)}. Gain: {benefit(proposal)}. Cost: {cost(proposal)}.")

    @server.command(commands.POSTPONE)
    async def postpone_hint(uri: str, name: str) -> None:
        if found := await _find(session, uri, name):
            await session.change(postpone, found[1])

    @server.command(commands.RESTORE_POSTPONED)
    async def restore_postponed() -> None:
        await session.change(save_postponed, {})


def _register_views(server: LanguageServer, session: Session) -> None:
    @server.feature(commands.CANDIDATES)
    async def candidates(_: Any) -> Json:
        session.refresh_if_out_of_date()
        try:
            findings = await session.slowly(session.editing.candidates)
        except RehintError as error:
            session.report(error)
            return {"candidates": [], "error": str(error)}
        return {
            "candidates": [panels.candidate(finding, session.editing.folders) for finding in findings],
            "error": None,
        }

    @server.feature(commands.DETAILS)
    async def details(params: Any) -> Json | None:
        if (found := await _find(session, params.uri, params.name)) is None:
            return None
        precedents = await session.slowly(session.editing.precedents, found[0].review) if params.precedents else None
        return await asyncio.to_thread(panels.details, *found, precedents)


async def _find(session: Session, uri: str, name: str) -> tuple[Document, Finding] | None:
    document = await session.up_to_date(uri)
    finding = document.review.finding(name) if document else None
    return (document, finding) if document and finding else None
