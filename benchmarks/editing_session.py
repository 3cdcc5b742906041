"""An editor's side of a session with `rehint serve`."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

import psutil
from harness import REHINT
from lsprotocol import types
from pygls.lsp.client import LanguageClient

# Candidates of 2,000 lines, of which 800 are code; and of 2,500 lines, with a method of 260 that takes many steps.
SAVED_FILE = "java/text/MessageFormat.java"
PLANNED_FILE, PLANNED_METHOD = "java/text/SimpleDateFormat.java", "subFormat("


class EditingSession:
    def __init__(self, folder: Path) -> None:
        self.client = LanguageClient("benchmark", "0")
        self._folder = folder
        self._version = 0
        self._published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self._published.put_nowait(params))

    @property
    def megabytes(self) -> float:
        return psutil.Process(self.client._server.pid).memory_info().rss / 2**20

    async def rounds(self, name: str, count: int, method: str | None = None) -> tuple[float, float]:
        """The median seconds from saving a changed text to its diagnostic, and from there to the method's plan."""
        client, path = self.client, self._folder / name
        document, text = types.TextDocumentIdentifier(path.as_uri()), path.read_text()
        item = types.TextDocumentItem(document.uri, "java", self._version, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        seconds = []
        for _ in range(count):
            self._version += 1
            change = types.TextDocumentContentChangeWholeDocument(f"{text}// {self._version}")
            versioned = types.VersionedTextDocumentIdentifier(version=self._version, uri=document.uri)
            start = time.perf_counter()
            client.text_document_did_change(types.DidChangeTextDocumentParams(versioned, [change]))
            client.text_document_did_save(types.DidSaveTextDocumentParams(document))
            while (answer := await self._published.get()).version != self._version:
                pass
            shown = time.perf_counter()
            if method:
                hint = next(hint for hint in answer.diagnostics if method in hint.data["name"])
                asked = types.CodeActionParams(document, hint.range, types.CodeActionContext([hint]))
                assert (await client.text_document_code_action_async(asked))[0].edit
            seconds.append((shown - start, time.perf_counter() - shown))
        client.text_document_did_close(types.DidCloseTextDocumentParams(document))
        return median(own[0] for own in seconds), median(own[1] for own in seconds)


@asynccontextmanager
async def editing_session(folder: Path) -> AsyncIterator[EditingSession]:
    """Once the server has scanned the folder."""
    session = EditingSession(folder)
    client = session.client
    await client.start_io(*REHINT, "serve")
    actions = types.CodeActionClientCapabilities(
        code_action_literal_support=types.ClientCodeActionLiteralOptions(types.ClientCodeActionKindOptions([])),
        data_support=True,
        resolve_support=types.ClientCodeActionResolveOptions(["edit"]),
    )
    capabilities = types.ClientCapabilities(text_document=types.TextDocumentClientCapabilities(code_action=actions))
    await client.initialize_async(types.InitializeParams(capabilities, root_uri=folder.as_uri()))
    await client.protocol.send_request_async("rehint/candidates", {})
    yield session
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
