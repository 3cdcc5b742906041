"""A real LSP session with `rehint serve`."""

import asyncio

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

from folders import REHINT


class Editor:
    def __init__(self, client):
        self.client = client
        self.versions = {}

    async def start(self, *folders, encoding="utf-16", settings=None, arguments=()):
        await self.client.start_io(REHINT, "serve", "--stdio", *arguments)
        capabilities = client_capabilities("visual-studio-code")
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
        item = types.TextDocumentItem(uri, "java", 1, path.read_bytes().decode() if text is None else text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def type(self, uri, text):
        self.versions[uri] += 1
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

    async def actions(self, uri, line, **context):
        place = types.Range(types.Position(line, 0), types.Position(line, 0))
        params = types.CodeActionParams(
            types.TextDocumentIdentifier(uri), place, types.CodeActionContext([], **context)
        )
        return list(await self.client.text_document_code_action_async(params))

    async def execute(self, command):
        await self.client.workspace_execute_command_async(
            types.ExecuteCommandParams(command.command, command.arguments)
        )

    async def candidates(self):
        return [
            found.name for found in (await self.client.protocol.send_request_async("rehint/candidates", {})).candidates
        ]


@pytest.fixture
async def editor():
    client = make_test_lsp_client()
    # lsprotocol takes every action that has a command for a bare command.
    converter = client.protocol._converter
    converter.register_structure_hook(
        types.Command | types.CodeAction, lambda own, _: converter.structure(own, types.CodeAction)
    )
    for method in (types.CLIENT_REGISTER_CAPABILITY, types.WORKSPACE_CODE_LENS_REFRESH, "rehint/progress"):
        client.feature(method)(lambda params: None)
    yield Editor(client)
    await client.shutdown_session()
    await client.stop()
