"""Keeps each open document's hints current, with all work off the event loop."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from rehint.errors import RehintError
from rehint.lsp.commands import CHANGED
from rehint.lsp.document import Document
from rehint.lsp.hints import diagnostics
from rehint.project.scan import source_text
from rehint.workspace.editing import Editing
from rehint.workspace.review import Review

_SECONDS_OF_QUIET = 0.3

_log = logging.getLogger(__name__)

T = TypeVar("T")


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


class Session:
    def __init__(self, server: LanguageServer, editing: Editing) -> None:
        self.server = server
        self.editing = editing
        self.shows_lenses = True
        self.wants_announcements = False
        self.is_closing = False
        self.exit_status = 0
        self.documents: dict[str, Document] = {}
        self._open: set[str] = set()
        self._deleted: set[str] = set()
        self._quick = ThreadPoolExecutor(1)
        self._slow = ThreadPoolExecutor(1)  # history and whole projects never hold up a hint
        self._tasks: set[asyncio.Task[None]] = set()
        self._reported: set[str] = set()

    async def slowly(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.wrap_future(self._slow.submit(work, *arguments))

    def opened_or_saved(self, uri: str) -> None:
        self._open.add(uri)
        self._deleted.discard(uri)
        if not self.refresh_if_out_of_date():
            self._start(self._update(uri), uri)

    def drop(self, uri: str) -> None:
        self._open.discard(uri)
        self._deleted.discard(uri)
        self._clear(uri)

    def changed_on_disk(self, changed_uri: str, *, deleted: bool) -> None:
        """A file or a whole folder. An editor keeps a deleted file open, and it may come back."""
        if (changed := path_of(changed_uri)) is None:
            return
        self.editing.touch(changed)
        for uri in [uri for uri in self._open if (path := path_of(uri)) and path.is_relative_to(changed)]:
            if deleted:
                self._deleted.add(uri)
                self._clear(uri)
            elif uri not in self.documents or self.documents[uri].review.text != self.current_text(uri):
                self.opened_or_saved(uri)

    async def change(self, work: Callable[..., None], *arguments: Any) -> None:
        """Does something that may alter any hint."""
        try:
            await asyncio.to_thread(work, *arguments)
        except RehintError as error:
            self.report(error)
        else:
            self.refresh()

    def refresh(self) -> None:
        self.editing.reset()
        self._reported.clear()
        for uri in self._open:
            self._start(self._update(uri), uri)
        self.announce()

    def refresh_if_out_of_date(self) -> bool:
        if is_out_of_date := self.editing.is_out_of_date():
            self.refresh()
        return is_out_of_date

    def current_text(self, uri: str) -> str:
        document = self.server.workspace.get_text_document(uri)
        # A client may report a save of a file that it never opened.
        return source_text(document.path) if document.version is None else document.source

    async def settled(self, uri: str) -> Document | None:
        """The last review, once one that is under way has finished."""
        while under_way := [task for task in self._tasks if task.get_name() == uri]:
            await asyncio.wait(under_way)
        return self.documents.get(uri)

    async def up_to_date(self, uri: str) -> Document | None:
        """For what a user asked for: unsaved changes are measured first."""
        document = await self.settled(uri)
        if document and document.review.text != self.current_text(uri):
            self.opened_or_saved(uri)
        return await self.settled(uri)

    def report(self, error: Exception) -> None:
        """Each message once, until something changes."""
        is_fault = not isinstance(error, RehintError)
        message = (
            f"rehint: internal error: {error!r}; please report it, with the log" if is_fault else f"rehint: {error}"
        )
        if message not in self._reported:
            self._reported.add(message)
            _log.error("internal error" if is_fault else str(error), exc_info=error if is_fault else None)
            self.server.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))

    def announce(self) -> None:
        """Tells the client that its lenses and views are out of date."""
        workspace = self.server.client_capabilities.workspace
        if workspace and workspace.code_lens and workspace.code_lens.refresh_support:
            self.server.workspace_code_lens_refresh(None)
        if self.wants_announcements:
            self.server.protocol.notify(CHANGED, {})

    def close(self) -> None:
        self.is_closing = True
        for executor in (self._quick, self._slow):
            executor.shutdown(wait=False, cancel_futures=True)

    def _start(self, work: Coroutine[None, None, None], name: str) -> None:
        task = asyncio.create_task(work, name=name)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _update(self, uri: str) -> None:
        if uri not in self._open - self._deleted:
            return
        version, text = self.server.workspace.get_text_document(uri).version, self.current_text(uri)
        try:
            review = await asyncio.wrap_future(self._quick.submit(self.editing.review, path_of(uri), text))
        except Exception as error:
            self.report(error)
            self._clear(uri)
            return
        if uri not in self._open - self._deleted:
            return
        if self.current_text(uri) != text:  # its positions would be wrong
            self._start(self._update_once_typing_stops(uri), f"waiting for {uri}")
            return
        self._publish(Document(uri, version, review, self.server.workspace.position_codec))
        if not review.is_complete:
            self._start(self._complete(uri, review), f"history of {uri}")

    async def _update_once_typing_stops(self, uri: str) -> None:
        text = None
        while uri in self._open and text != (text := self.current_text(uri)):
            await asyncio.sleep(_SECONDS_OF_QUIET)
        self._start(self._update(uri), uri)

    async def _complete(self, uri: str, review: Review) -> None:
        try:
            has_news = await self.slowly(self.editing.read_history, review)
        except Exception as error:
            self.report(error)
            return
        if has_news:
            self._start(self._update(uri), uri)

    def _publish(self, document: Document) -> None:
        self.documents[document.uri] = document
        params = types.PublishDiagnosticsParams(document.uri, diagnostics(document), document.version)
        self.server.text_document_publish_diagnostics(params)
        self.announce()

    def _clear(self, uri: str) -> None:
        if document := self.documents.pop(uri, None):
            self.editing.forget(document.review)
        self.server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
