"""Eclipse's Java language server, started as Red Hat's extension starts it."""

import asyncio
import os
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory

from lsprotocol import types
from pygls.lsp.client import LanguageClient


class Jdtls:
    def __init__(self, client):
        self.client = client

    def open(self, path):
        item = types.TextDocumentItem(path.as_uri(), "java", 1, path.read_text(errors="replace"))
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    async def refactor(self, command, params):
        """What `java.action.applyRefactoringCommand` asks of it. None if it refuses."""
        options = {"tabSize": 4, "insertSpaces": True}
        request = {"command": command, "context": params, "options": options, "commandArguments": []}
        answer = await self.client.protocol.send_request_async("java/getRefactorEdit", request)
        return getattr(answer, "edit", None)


@asynccontextmanager
async def jdtls(tools, folder):
    client = LanguageClient("rehint", "0")
    is_ready = asyncio.Event()
    client.feature("language/status")(lambda status: status.type == "ServiceReady" and is_ready.set())
    for method in (types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, types.WINDOW_LOG_MESSAGE, "language/eventNotification"):
        client.feature(method)(lambda params: None)
    offline = {"import": {"maven": {"enabled": False}, "gradle": {"enabled": False}}, "autobuild": {"enabled": False}}
    options = {"extendedClientCapabilities": {"advancedExtractRefactoringSupport": True}, "settings": {"java": offline}}
    with TemporaryDirectory() as data:
        environment = os.environ | {"CONDA_PREFIX": str(tools), "JAVA_HOME": str(tools / "lib/jvm"), "HOME": data}
        await client.start_io(str(tools / "bin/jdtls"), "-data", f"{data}/workspace", env=environment)
        try:
            await client.initialize_async(
                types.InitializeParams(
                    types.ClientCapabilities(), root_uri=folder.as_uri(), initialization_options=options
                )
            )
            client.initialized(types.InitializedParams())
            await asyncio.wait_for(is_ready.wait(), 180)
            yield Jdtls(client)
        finally:
            client._server.kill()
            await client.stop()
