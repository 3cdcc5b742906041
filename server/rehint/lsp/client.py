"""The editor at the other end: what it can do, and what it is told."""

import logging

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from rehint.errors import RehintError
from rehint.lsp.abilities import Abilities
from rehint.lsp.commands import CHANGED

_log = logging.getLogger(__name__)


class Client:
    def __init__(self, server: LanguageServer) -> None:
        self.can = Abilities()
        self.wants_announcements = False
        self._server = server
        self._reported: set[str] = set()

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        # VS Code turns `[label](command:...)` into a link, even where it comes from the user's code.
        self._server.window_show_message(types.ShowMessageParams(kind, f"rehint: {message}".replace("](", "] (")))

    def report(self, error: Exception) -> None:
        """Each message once, until something changes."""
        if (message := error_text(error)) not in self._reported:
            self._reported.add(message)
            is_fault = not isinstance(error, RehintError)
            _log.error("internal error" if is_fault else message, exc_info=error if is_fault else None)
            self.tell(message, types.MessageType.Error)

    def forget_reports(self) -> None:
        self._reported.clear()

    def publish(self, uri: str, diagnostics: list[types.Diagnostic], version: int | None) -> None:
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))

    def announce(self) -> None:
        """Tells it that its lenses and views are out of date."""
        if self.can.refreshes_lenses:
            self._server.workspace_code_lens_refresh(None)
        if self.wants_announcements:
            self._server.protocol.notify(CHANGED, {})


def error_text(error: Exception) -> str:
    return (
        str(error) if isinstance(error, RehintError) else f"internal error: {error!r}; please report it, with the log"
    )
