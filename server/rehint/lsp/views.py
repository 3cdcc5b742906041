"""Handlers for the requests that fill an editor's own views."""

from dataclasses import replace
from typing import Any

from msgspec import Struct
from pygls.lsp.server import LanguageServer

from rehint.errors import RehintError
from rehint.lsp import commands, panels
from rehint.lsp.granting import Granting
from rehint.lsp.overview import overview
from rehint.lsp.protocol import parsed
from rehint.lsp.requests import find_hint
from rehint.lsp.session import Session, path_of
from rehint.refactorings.outcome import Refusal
from rehint.reports.documents import Document as Json
from rehint.workspace.branch import changed_on_the_branch
from rehint.workspace.wishes import Wish


class _Candidates(Struct, rename="camel"):
    only_branch: bool = False


class _Status(Struct):
    uri: str


class _Details(Struct):
    uri: str
    name: str
    precedents: bool = False


def register(server: LanguageServer, session: Session, granting: Granting) -> None:
    @server.feature(commands.CANDIDATES)
    async def candidates(params: Any) -> Json:
        return await _candidates(session, parsed(params, _Candidates).only_branch)

    @server.feature(commands.STATUS)
    async def status(params: Any) -> Json:
        uri = parsed(params, _Status).uri
        return panels.status(await session.settled(uri), session.error_of(uri))

    @server.feature(commands.DETAILS)
    async def details(params: Any) -> Json | None:
        return await _details(session, granting, parsed(params, _Details))

    @server.feature(commands.PLAN)
    async def plan(params: Any) -> Json:
        wish = parsed(params, Wish)
        try:
            document = await granting.document_for(wish)
            return panels.preview(document, wish, await granting.outcome(document, wish))
        except Refusal as refusal:
            return {"refusal": str(refusal)}


async def _candidates(session: Session, only_branch: bool) -> Json:
    """An open file is listed just as its hints and lenses have it."""
    session.refresh_if_out_of_date()
    by_location, errors = await session.slowly(session.editing.ranked)
    documents = {}
    for known in session.documents:
        document, location = await session.settled(known.uri), known.review.file.location
        if document and document.review.is_complete and path_of(known.uri) and session.editing.is_in_a_folder(location):
            documents[location] = document
    by_location |= {at: replace(d.review.hints, problem=d.problem) for at, d in documents.items()}
    files = [hints for hints in by_location.values() if hints.shown or hints.hidden]
    errors += filter(None, [session.editing.postponed_error])
    for error in errors:
        session.client.report(error)
    if only_branch:
        texts = {location: document.review.text for location, document in documents.items()}
        try:
            files = await session.slowly(changed_on_the_branch, files, texts)
        except RehintError as error:
            errors.append(RehintError(f"cannot tell what this branch changed: {error}"))
    return overview(files, documents, session.editing.folders) | {"error": "\n".join(map(str, errors)) or None}


async def _details(session: Session, granting: Granting, asked: _Details) -> Json | None:
    if (found := await find_hint(session, asked.uri, asked.name)) is None:
        return None
    document, hint = found
    wish = Wish("plan", asked.uri, asked.name)
    try:
        plan = panels.preview(document, wish, await granting.outcome(document, wish), with_texts=False)
    except Refusal as refusal:
        plan = {"refusal": str(refusal)}
    proposals = await granting.proposals(document, hint)
    precedents = await session.slowly(session.editing.precedents, document.review) if asked.precedents else None
    return await session.planning(panels.details, document, hint, proposals, precedents) | {"plan": plan}
