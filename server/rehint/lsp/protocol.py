"""pygls, mended where a long session or a careless client would suffer."""

import logging
from typing import Any, TypeVar

import msgspec
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCNotification, JsonRPCRequestMessage, LanguageServerProtocol

T = TypeVar("T")


def parsed(params: object, shape: type[T]) -> T:
    """The parameters of one of rehint's own requests, or a command's arguments."""
    try:
        return msgspec.convert(params, shape)
    except msgspec.ValidationError as error:
        raise JsonRpcInvalidParams(f"Invalid params: {error}") from None


class Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls leaves a request that it cannot read unanswered, and makes a new class for each of rehint's own."""
        method = data.get("method") if "jsonrpc" in data else None
        if isinstance(method, str) and method.startswith("rehint/"):
            message = {"method": method, "jsonrpc": data["jsonrpc"], "params": data.get("params") or {}}
            return JsonRPCRequestMessage(data["id"], **message) if "id" in data else JsonRPCNotification(**message)
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if method is not None and "id" in data:
                answer = JsonRpcInvalidParams(f"Invalid params for {method}").to_response_error()
                self._send_response(data["id"], error=answer)
            raise JsonRpcInvalidParams from error

    def _handle_notification(self, method_name: str, params: Any) -> None:
        """pygls keeps a finished future for every keystroke, for ever."""
        earlier = set(self._request_futures)
        super()._handle_notification(method_name, params)
        for key in self._request_futures.keys() - earlier:
            if self._request_futures[key].done():
                del self._request_futures[key]


class Server(LanguageServer):
    def report_server_error(self, error: Exception, source: Any) -> None:
        """A client's bad message is nothing that its user could mend."""
        if isinstance(error, JsonRpcInvalidParams):
            logging.getLogger(__name__).warning("the client sent a bad message: %s", error)
        else:
            super().report_server_error(error, source)
