"""The server's two channels to the editor: the protocol, and the log that travels in it."""

import asyncio
import logging
import os
from contextlib import suppress
from typing import BinaryIO

from lsprotocol import types
from pygls.lsp.server import LanguageServer


def take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Gives the protocol descriptors that nothing else uses or inherits.

    On Windows a worker hangs at its start while this process waits on a standard input that they share.
    """
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return requests, answers


class EditorLog(logging.Handler):
    """Any thread may log, but only the event loop writes to the client."""

    def __init__(self, server: LanguageServer) -> None:
        super().__init__()
        self._server = server
        self._loop = asyncio.get_running_loop()

    def emit(self, record: logging.LogRecord) -> None:
        kind = types.MessageType.Error if record.levelno >= logging.ERROR else types.MessageType.Log
        message = types.LogMessageParams(kind, self.format(record).encode(errors="backslashreplace").decode())
        with suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(self._server.window_log_message, message)
