"""Results go to standard output; progress, warnings and errors go to standard error."""

import errno
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from rehint.project.outputs import FileKind
from rehint.project.storage import is_standard_output
from rehint.reports.escaping import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_A_BAR = 0.3
_SECONDS_BETWEEN_DRAWS = 0.1
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)

_held: list[bytes] | None = None  # results on their way to a file


@contextmanager
def results_to(path: Path | None, kind: FileKind) -> Iterator[None]:
    """With a path, all that is written inside goes to that file, once the command has succeeded."""
    global _held
    if path is None:
        yield
        return
    kind.require_replaceable(path)
    _held = []
    try:
        yield
        kind.write(path, b"".join(_held))
    finally:
        _held = None


def write(text: str) -> None:
    write_bytes(text.encode(errors="backslashreplace"))


def write_bytes(content: bytes) -> None:
    if _held is not None:
        _held.append(content)
        return
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Whatever is still buffered must not fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in _CLOSED_PIPE:  # the reader has all it wants, as with `| head`
            raise


def write_lines_about(output: Path | None, lines: Iterable[str]) -> None:
    """On standard error if the file that they speak of went to standard output."""
    if output and is_standard_output(output):
        print(*map(printable, lines), sep="\n", file=sys.stderr)
    else:
        write_lines(lines)


def write_lines(lines: Iterable[str]) -> None:
    write("".join(f"{printable(line)}\n" for line in lines))


def write_source(content: bytes) -> None:
    """Just as it is, unless a terminal would act on its control characters."""
    if _held is None and sys.stdout.isatty():
        write_lines(line.decode(errors="replace") for line in content.splitlines())
    else:
        write_bytes(content)


def write_json(document: object) -> None:
    write(msgspec.json.format(msgspec.json.encode(document), indent=2).decode() + "\n")


def warn(message: str) -> None:
    print(printable(f"rehint: {message}"), file=sys.stderr)


class ProgressBar:
    """Shows on a terminal, for work that takes a while. It draws without a thread, so that workers can fork."""

    def __init__(self) -> None:
        self._next_draw = time.monotonic() + _SECONDS_BEFORE_A_BAR if sys.stderr.isatty() else float("inf")
        self._bar: Progress | None = None

    def __call__(self, activity: str, done: int, total: int) -> None:
        if done == total:
            self.close()
        elif time.monotonic() >= self._next_draw:
            self._bar = self._bar or _new_bar()
            self._bar.update(self._bar.task_ids[0], description=activity, completed=done, total=total, refresh=True)
            self._next_draw = time.monotonic() + _SECONDS_BETWEEN_DRAWS

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn())
    bar = Progress(*columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
    bar.add_task("")
    bar.start()
    return bar
