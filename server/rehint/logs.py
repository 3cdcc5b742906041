"""Where the messages of `logging` go. A fault of ours is logged with its traceback."""

import logging
import sys
from dataclasses import dataclass

LOGGER = logging.getLogger("rehint")


@dataclass(frozen=True, slots=True)
class Detail:
    steps: bool = False
    tracebacks: bool = False


class _Formatter(logging.Formatter):
    def __init__(self, detail: Detail) -> None:
        super().__init__()
        self.detail = detail

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and not self.detail.tracebacks:
            return (
                f"rehint: {record.getMessage()}: {record.exc_info[1]!r}; "
                "please report it, with the traceback that --verbose prints"
            )
        return f"rehint: {super().format(record)}"


def start_logging(detail: Detail, handler: logging.Handler | None = None) -> None:
    """To standard error, unless a handler is given. It replaces the earlier set-up."""
    handler = handler or logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Formatter(detail))
    LOGGER.handlers = [handler]
    LOGGER.propagate = False
    LOGGER.setLevel(logging.DEBUG if detail.steps else logging.WARNING)


def current_detail() -> Detail:
    formatters = (handler.formatter for handler in LOGGER.handlers)
    return next((formatter.detail for formatter in formatters if isinstance(formatter, _Formatter)), Detail())
