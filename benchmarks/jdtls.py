"""Eclipse's Java language server, asked for one extraction. It is spared the project's build."""

import asyncio
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from lsprotocol import types
from pygls.lsp.client import LanguageClient

PROJECT = """<projectDescription><name>sources</name>
<natures><nature>org.eclipse.jdt.core.javanature</nature></natures></projectDescription>"""
CLASSPATH = """<classpath>%s<classpathentry kind="output" path="bin"/>
<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/></classpath>"""
NO_BUILD = {"import": {"maven": {"enabled": False}, "gradle": {"enabled": False}}, "autobuild": {"enabled": False}}


async def seconds_to_extract(tools: Path, folder: Path, file: Path, first_line: int, last_line: int) -> float:
    """From its start, with an empty workspace, to the edit."""
    roots = (path.relative_to(folder) for path in folder.glob("**/src/main/java"))
    (folder / ".project").write_text(PROJECT)
    (folder / ".classpath").write_text(CLASSPATH % "".join(f'<classpathentry kind="src" path="{r}"/>' for r in roots))
    client, is_ready = LanguageClient("benchmark", "0"), asyncio.Event()
    client.feature("language/status")(lambda status: status.type == "ServiceReady" and is_ready.set())
    for method in (types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, types.WINDOW_LOG_MESSAGE, "language/eventNotification"):
        client.feature(method)(lambda params: None)
    options = {
        "extendedClientCapabilities": {"advancedExtractRefactoringSupport": True},
        "settings": {"java": NO_BUILD},
    }
    place = {"start": {"line": first_line - 1, "character": 0}, "end": {"line": last_line, "character": 0}}
    context = {"textDocument": {"uri": file.as_uri()}, "range": place, "context": {"diagnostics": []}}
    layout = {"tabSize": 4, "insertSpaces": True}
    request = {"command": "extractMethod", "context": context, "options": layout, "commandArguments": []}
    with TemporaryDirectory() as data:
        environment = os.environ | {"CONDA_PREFIX": str(tools), "JAVA_HOME": str(tools / "lib/jvm"), "HOME": data}
        start = time.perf_counter()
        await client.start_io(str(tools / "bin/jdtls"), "-data", f"{data}/workspace", env=environment)
        try:
            await client.initialize_async(
                types.InitializeParams(
                    types.ClientCapabilities(), root_uri=folder.as_uri(), initialization_options=options
                )
            )
            client.initialized(types.InitializedParams())
            await asyncio.wait_for(is_ready.wait(), 300)
            item = types.TextDocumentItem(file.as_uri(), "java", 1, file.read_text())
            client.text_document_did_open(types.DidOpenTextDocumentParams(item))
            assert (await client.protocol.send_request_async("java/getRefactorEdit", request)).edit
            return time.perf_counter() - start
        finally:
            client._server.kill()
            await client.stop()
