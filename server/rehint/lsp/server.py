"""Builds the language server from its groups of handlers."""

from concurrent.futures import CancelledError
from pathlib import Path

from lsprotocol import types

from rehint import __version__
from rehint.lsp import lifecycle, requests, training, views
from rehint.lsp.granting import Granting
from rehint.lsp.protocol import Protocol, Server
from rehint.lsp.session import Session
from rehint.project.parallel import Effort
from rehint.workspace.editing import Editing


def create_session(model_file: Path | None, jobs: int | None, use_cache: bool) -> Session:
    # pygls splits lines at form feeds and U+2028, which would corrupt incremental edits.
    server = Server(
        "rehint", __version__, protocol_cls=Protocol, text_document_sync_kind=types.TextDocumentSyncKind.Full
    )

    def stop_if_closing(activity: str, done: int, total: int) -> None:
        if session.is_closing:
            raise CancelledError

    session = Session(server, Editing(model_file, Effort(jobs, use_cache, stop_if_closing)))
    granting = Granting(session)
    lifecycle.register(server, session)
    training.register(server, session)
    requests.register(server, session, granting)
    views.register(server, session, granting)
    return session
