"""A real LSP session with `rehint serve`."""

import asyncio
import re

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

from folders import REHINT


class Editor:
    def __init__(self, client):
        self.client = client
        self.versions = {}
        self.texts = {}
        self.encoding = None
        client.feature(types.WORKSPACE_APPLY_EDIT)(lambda params: self._apply_for_the_server(params))

    async def start(self, *folders, encoding="utf-16", settings=None, arguments=(), capabilities=None):
        await self.client.start_io(REHINT, "serve", "--stdio", *arguments)
        capabilities = capabilities or client_capabilities("visual-studio-code")
        self.encoding = encoding
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        await self.client.initialize_session(
            types.InitializeParams(
                capabilities,
                workspace_folders=[types.WorkspaceFolder(own.path.as_uri(), own.path.name) for own in folders],
                initialization_options=settings,
            )
        )

    def open(self, path, text=None):
        uri = path if isinstance(path, str) else path.as_uri()
        self.versions[uri] = 1
        self.texts[uri] = path.read_bytes().decode() if text is None else text
        item = types.TextDocumentItem(uri, "java", 1, self.texts[uri])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def type(self, uri, text):
        self.versions[uri] += 1
        self.texts[uri] = text
        change = types.TextDocumentContentChangeWholeDocument(text)
        document = types.VersionedTextDocumentIdentifier(uri=uri, version=self.versions[uri])
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def save(self, uri, text=None):
        if text is not None:
            self.type(uri, text)
        self.client.diagnostics.pop(uri, None)
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri)))

    def report_change(self, path, kind=types.FileChangeType.Changed):
        self.client.workspace_did_change_watched_files(
            types.DidChangeWatchedFilesParams([types.FileEvent(path.as_uri(), kind)])
        )

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.001)

    async def hints(self, uri, count, code="refactoring-candidate"):
        def published():
            return [hint for hint in self.client.diagnostics[uri] if hint.code == code]

        await self.until(lambda: uri in self.client.diagnostics and len(published()) == count)
        return published()

    async def lenses(self, uri):
        return await self.client.text_document_code_lens_async(types.CodeLensParams(types.TextDocumentIdentifier(uri)))

    async def hover(self, uri, line, character):
        params = types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(line, character))
        return await self.client.text_document_hover_async(params)

    async def actions(self, uri, line, end_line=None, **context):
        """At the start of a line, or for the lines before `end_line`."""
        place = types.Range(types.Position(line, 0), types.Position(end_line or line, 0))
        params = types.CodeActionParams(
            types.TextDocumentIdentifier(uri), place, types.CodeActionContext([], **context)
        )
        return list(await self.client.text_document_code_action_async(params))

    async def choose(self, action):
        """As an editor does: it resolves the action if it must, makes its edit, and runs its command."""
        if isinstance(action, types.Command):
            return await self.execute(action)
        if action.data is not None:
            action = await self.client.code_action_resolve_async(action)
        if action.edit:
            self.apply(action.edit)
        return await self.execute(action.command) if action.command else None

    def apply(self, edit):
        for uri, edits in (edit.changes or {}).items():
            self.type(uri, self._edited(self.texts[uri], edits))
        for change in edit.document_changes or ():
            if isinstance(change, types.CreateFile):
                self.open(change.uri, "")
            else:
                uri = change.text_document.uri
                assert change.text_document.version in (None, self.versions[uri])
                self.type(uri, self._edited(self.texts[uri], change.edits))

    def _apply_for_the_server(self, params):
        self.apply(params.edit)
        return types.ApplyWorkspaceEditResult(True)

    def _edited(self, text, edits):
        codec, width = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[self.encoding]
        lines = [line.encode(codec) for line in re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)]
        content = b"".join(lines)
        for edit in reversed(edits):
            start, end = (
                sum(map(len, lines[: at.line])) + width * at.character for at in (edit.range.start, edit.range.end)
            )
            content = content[:start] + edit.new_text.encode(codec) + content[end:]
        return content.decode(codec)

    async def execute(self, command):
        return await self.client.workspace_execute_command_async(
            types.ExecuteCommandParams(command.command, command.arguments)
        )

    async def ask(self, method, **params):
        return await self.client.protocol.send_request_async(f"rehint/{method}", params)

    async def candidates(self):
        return [candidate.name for candidate in (await self.ask("candidates")).candidates]


@pytest.fixture
async def editor():
    client = make_test_lsp_client()
    # lsprotocol takes every action that has a command for a bare command.
    converter = client.protocol._converter
    converter.register_structure_hook(
        types.Command | types.CodeAction,
        lambda sent, _: converter.structure(
            sent, types.Command if isinstance(sent.get("command"), str) else types.CodeAction
        ),
    )
    for method in (
        types.CLIENT_REGISTER_CAPABILITY,
        types.WORKSPACE_CODE_LENS_REFRESH,
        "rehint/progress",
        "rehint/changed",
    ):
        client.feature(method)(lambda params: None)
    yield Editor(client)
    await client.shutdown_session()
    await client.stop()
