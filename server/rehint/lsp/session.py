"""Keeps each open document's hints current, with all work off the event loop."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from rehint.errors import RehintError
from rehint.lsp.client import Client, error_text
from rehint.lsp.document import Document
from rehint.lsp.hints import diagnostic
from rehint.metrics.records import Problem
from rehint.project.scan import source_text
from rehint.workspace.editing import Editing
from rehint.workspace.review import Review
from rehint.workspace.wishes import digest_of

_SECONDS_OF_QUIET = 0.3
_SECONDS_BETWEEN_BURSTS = 0.025
_MOST_EDITS_AWAITED = 32

T = TypeVar("T")


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


@dataclass(slots=True)
class _OpenFile:
    saved_text: str
    document: Document | None = None
    error: str | None = None
    sound_text: str | None = None  # the last one that was measured and had no problem
    is_deleted: bool = False  # an editor keeps a deleted file open, and it may come back
    is_due: bool = False
    measuring: asyncio.Task[None] | None = None
    reading_history: asyncio.Task[None] | None = None
    pause: asyncio.TimerHandle | None = None
    awaited: deque[str] = field(default_factory=lambda: deque(maxlen=_MOST_EDITS_AWAITED))  # digests of texts


class Session:
    def __init__(self, server: LanguageServer, editing: Editing) -> None:
        self.server = server
        self.client = Client(server)
        self.editing = editing
        self.shows_lenses = True
        self.is_closing = False
        self.exit_status = 0
        self._files: dict[str, _OpenFile] = {}
        # Neither history, whole projects nor plans ever hold up a hint.
        self._quick, self._slow, self._planning = (ThreadPoolExecutor(1) for _ in range(3))

    async def slowly(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.wrap_future(self._slow.submit(work, *arguments))

    async def planning(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.wrap_future(self._planning.submit(work, *arguments))

    @property
    def documents(self) -> list[Document]:
        return [file.document for file in self._files.values() if file.document]

    def is_open(self, uri: str) -> bool:
        return uri in self._files

    def error_of(self, uri: str) -> str | None:
        return self._files[uri].error if uri in self._files else None

    def opened_or_saved(self, uri: str) -> None:
        text = self.current_text(uri)
        file = self._files.setdefault(uri, _OpenFile(text))
        file.saved_text, file.is_deleted = text, False
        self._measure_afresh(uri)

    def edited(self, uri: str) -> None:
        """Typing measures nothing while the hints are those of the saved text. No discarded text keeps its hints."""
        if (file := self._files.get(uri)) is None:
            return
        if file.awaited and digest_of(self.current_text(uri)) in file.awaited:
            self._measure(uri)
        elif file.pause or (file.document and file.document.text != file.saved_text):
            self._measure_after_a_pause(uri, file)

    def await_edit(self, uri: str, edited_text: str) -> None:
        """If the client makes the edit that it was given, the hints follow at once."""
        if file := self._files.get(uri):
            file.awaited.append(digest_of(edited_text))

    def drop(self, uri: str) -> None:
        if file := self._files.pop(uri, None):
            self._clear(uri, file)
            if path := path_of(uri):
                self.editing.touch(path)
            self.client.announce()

    def changed_on_disk(self, changed_uri: str, *, deleted: bool) -> None:
        """A file or a whole folder."""
        if (changed := path_of(changed_uri)) is None:
            return
        self.editing.touch(changed)
        for uri, file in list(self._files.items()):
            if not ((path := path_of(uri)) and path.is_relative_to(changed)):
                continue
            file.is_deleted = deleted
            if deleted:
                self._clear(uri, file)
                continue
            file.saved_text = source_text(str(path))  # the editor may be about to load it
            if file.document is None or file.document.text != self.current_text(uri):
                self._measure_afresh(uri)

    async def change(self, work: Callable[..., None], *arguments: Any) -> None:
        """Does something that may alter any hint."""
        try:
            await asyncio.to_thread(work, *arguments)
        except RehintError as error:
            self.client.tell(error_text(error), types.MessageType.Error)
        else:
            self.refresh()

    def refresh(self) -> None:
        self.editing.reset()
        self.client.forget_reports()
        for uri in self._files:
            self._measure(uri)
        self.client.announce()

    def refresh_if_out_of_date(self) -> bool:
        if is_out_of_date := self.editing.is_out_of_date():
            self.refresh()
        return is_out_of_date

    def current_text(self, uri: str) -> str:
        document = self.server.workspace.get_text_document(uri)
        # A client may report a save of a file that it never opened.
        return source_text(document.path) if document.version is None else document.source

    def open_texts(self) -> dict[str, str]:
        """By location, saved or not."""
        return {d.review.file.location: self.current_text(d.uri) for d in self.documents if path_of(d.uri)}

    async def settled(self, uri: str) -> Document | None:
        """The last review, once one that is under way has finished, over the text as it is now."""
        while (file := self._files.get(uri)) and file.measuring and not file.measuring.done():
            await asyncio.wait([file.measuring])
        if file is None or file.document is None:
            return None
        version, text = self._version(uri), self.current_text(uri)
        is_current = (version, text) == (file.document.version, file.document.text)
        return file.document if is_current else replace(file.document, version=version, text=text)

    async def up_to_date(self, uri: str) -> Document | None:
        """For what a user asked for: unsaved changes are measured first."""
        await self.settled(uri)
        file = self._files.get(uri)
        if file and (file.pause or (file.document and file.document.text != self.current_text(uri))):
            self._measure_afresh(uri)
        return await self.settled(uri)

    def close(self) -> None:
        self.is_closing = True
        for executor in (self._quick, self._slow, self._planning):
            executor.shutdown(wait=False, cancel_futures=True)

    def _version(self, uri: str) -> int | None:
        return self.server.workspace.get_text_document(uri).version

    def _measure_afresh(self, uri: str) -> None:
        if not self.refresh_if_out_of_date():
            self._measure(uri)

    def _measure(self, uri: str) -> None:
        """However often this is asked for while a text is measured, only the latest is measured next."""
        if file := self._files.get(uri):
            file.is_due = True
            if file.pause:
                file.pause.cancel()
                file.pause = None
            if file.measuring is None or file.measuring.done():
                file.measuring = asyncio.create_task(self._measure_while_due(uri, file))

    def _measure_after_a_pause(self, uri: str, file: _OpenFile) -> None:
        if file.pause:
            file.pause.cancel()
        file.pause = asyncio.get_running_loop().call_later(_SECONDS_OF_QUIET, self._measure, uri)

    async def _measure_while_due(self, uri: str, file: _OpenFile) -> None:
        while file.is_due and self._is_wanted(uri, file):
            file.is_due, text = False, self.current_text(uri)
            try:
                reviewing = self._quick.submit(self._review, path_of(uri), text, file.sound_text)
                review, problem = await asyncio.wrap_future(reviewing)
            except Exception as error:
                self.client.report(error)
                self._clear(uri, file)
                file.error = error_text(error)
                self.client.announce()
                continue
            file.sound_text = file.sound_text if problem else text
            if not self._is_wanted(uri, file):
                return
            if self.current_text(uri) == text:
                codec = self.server.workspace.position_codec
                self._publish(file, Document(uri, self._version(uri), text, review, problem, codec))
            elif file.is_due:
                await self._end_of_a_burst(uri)
            else:  # its positions would be wrong
                self._measure_after_a_pause(uri, file)

    async def _end_of_a_burst(self, uri: str) -> None:
        """Saves that come faster than they can be measured will be superseded too."""
        text = None
        while uri in self._files and text != (text := self.current_text(uri)):
            await asyncio.sleep(_SECONDS_BETWEEN_BURSTS)

    def _review(self, path: Path | None, text: str, sound_text: str | None) -> tuple[Review, Problem | None]:
        """A guess at what half-typed code means is only shown if there is nothing better."""
        review = self.editing.review(path, text)
        if (problem := review.hints.problem) and sound_text is not None:
            review = self.editing.review(path, sound_text)
        return review, problem

    def _is_wanted(self, uri: str, file: _OpenFile) -> bool:
        return self._files.get(uri) is file and not file.is_deleted

    def _publish(self, file: _OpenFile, document: Document) -> None:
        file.document, file.error = document, None
        # VS Code would repeat related locations in the hover, and has the view for them.
        with_related = not self.client.can.is_own_extension
        diagnostics = [diagnostic(document, hint, with_related=with_related) for hint in document.review.hints.shown]
        self.client.publish(document.uri, diagnostics, document.version)
        self.client.announce()
        if error := self.editing.postponed_error:
            self.client.report(error)
        if not document.review.is_complete and (file.reading_history is None or file.reading_history.done()):
            file.reading_history = asyncio.create_task(self._complete(file, document))

    async def _complete(self, file: _OpenFile, document: Document) -> None:
        try:
            has_news = await self.slowly(self.editing.read_history, document.review)
        except Exception as error:
            self.client.report(error)
            return
        if has_news or file.document is not document:
            self._measure(document.uri)
        else:
            document.review.is_complete = True

    def _clear(self, uri: str, file: _OpenFile) -> None:
        if file.document:
            self.editing.forget(file.document.review)
        file.document = None
        self.client.publish(uri, [], None)
