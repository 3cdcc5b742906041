"""Handlers for what a user asks for in a text: lenses, hovers, actions and their commands."""

from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from rehint.hints.findings import Hint
from rehint.lsp import actions, commands, hints
from rehint.lsp.document import Document
from rehint.lsp.granting import Granting
from rehint.lsp.protocol import parsed
from rehint.lsp.session import Session, path_of
from rehint.refactorings.outcome import Refusal
from rehint.reports.hint_text import hint as hint_text
from rehint.reports.plan_text import plan_summary
from rehint.workspace.visibility import postpone, restore, restore_all
from rehint.workspace.wishes import Wish


def register(server: LanguageServer, session: Session, granting: Granting) -> None:
    _register_reading(server, session, granting)
    _register_actions(server, session, granting)
    _register_postponing(server, session)


async def find_hint(session: Session, uri: str, name: str) -> tuple[Document, Hint] | None:
    document = await session.up_to_date(uri)
    hint = document.review.named(name) if document else None
    return (document, hint) if document and hint else None


def _register_reading(server: LanguageServer, session: Session, granting: Granting) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    async def code_lenses(params: types.CodeLensParams) -> list[types.CodeLens]:
        document = await session.settled(params.text_document.uri) if session.shows_lenses else None
        return list(hints.code_lenses(document)) if document else []

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        document = await session.up_to_date(params.text_document.uri)
        return hints.hover(document, params.position, as_markdown=session.client.can.markdown) if document else None

    @server.command(commands.SHOW_DETAILS)
    async def show_details(*arguments: Any) -> None:
        uri, name = parsed(arguments, tuple[str, str])
        if found := await find_hint(session, uri, name):
            try:
                plan = plan_summary((await granting.outcome(found[0], Wish("plan", uri, name))).plan)
            except Refusal as refusal:
                plan = f"none; {refusal}"
            session.client.tell(f"{hint_text(found[1])}. Plan: {plan}")


def _register_actions(server: LanguageServer, session: Session, granting: Granting) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(actions.KINDS, resolve_provider=True))
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction | types.Command]:
        is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        document = await (session.settled if is_automatic else session.up_to_date)(params.text_document.uri)
        if document is None:
            return []
        return await actions.Menu(session.client, granting, document, params.range, params.context).entries()

    @server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(action: types.CodeAction) -> types.CodeAction:
        if action.data is None:
            return action
        wish = parsed(action.data, Wish)
        try:
            document = await granting.document_for(wish)
            return actions.with_edit(action, granting, document, wish, await granting.changes(document, wish))
        except Refusal as refusal:
            _tell_of(session, refusal)
            return action

    @server.command(commands.APPLY)
    async def apply(*arguments: Any) -> bool:
        (wish,) = parsed(arguments, tuple[Wish])
        try:
            document = await granting.document_for(wish)
            edit = granting.edit(document, await granting.changes(document, wish))
        except Refusal as refusal:
            _tell_of(session, refusal)
            return False
        return (await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, "rehint"))).applied


def _register_postponing(server: LanguageServer, session: Session) -> None:
    @server.command(commands.POSTPONE)
    async def postpone_hint(*arguments: Any) -> None:
        if found := await find_hint(session, *parsed(arguments, tuple[str, str])):
            await session.change(postpone, found[1])

    @server.command(commands.RESTORE_POSTPONED)
    async def restore_postponed(*arguments: Any) -> None:
        if arguments:
            uri, name = parsed(arguments, tuple[str, str])
            await session.change(restore, session.editing.path_for(path_of(uri)), name)
        else:
            locations = [document.review.file.location for document in session.documents]
            await session.change(restore_all, session.editing.folders, locations)


def _tell_of(session: Session, refusal: Refusal) -> None:
    session.client.tell(f"nothing was changed: {refusal}", types.MessageType.Warning)
