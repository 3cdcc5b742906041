"""Builds the language server from its groups of handlers."""

from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from rehint import __version__
from rehint.lsp import lifecycle, requests, training
from rehint.lsp.session import Session
from rehint.project.parallel import Effort
from rehint.workspace.editing import Editing


class _Protocol(LanguageServerProtocol):
    def _handle_notification(self, method_name: str, params: Any) -> None:
        """pygls keeps a finished future for every keystroke, for ever."""
        earlier = set(self._request_futures)
        super()._handle_notification(method_name, params)
        for key in self._request_futures.keys() - earlier:
            if self._request_futures[key].done():
                del self._request_futures[key]


def create_session(model_file: Path | None, jobs: int | None, use_cache: bool) -> Session:
    # pygls splits lines at form feeds and U+2028, which would corrupt incremental edits.
    server = LanguageServer(
        "rehint", __version__, protocol_cls=_Protocol, text_document_sync_kind=types.TextDocumentSyncKind.Full
    )

    def stop_if_closing(activity: str, done: int, total: int) -> None:
        if session.is_closing:
            raise CancelledError

    session = Session(server, Editing(model_file, Effort(jobs, use_cache, stop_if_closing)))
    for handlers in (lifecycle, requests, training):
        handlers.register(server, session)
    return session
