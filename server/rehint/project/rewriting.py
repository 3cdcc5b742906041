"""Changes users' source files: all of them or none."""

import os
import signal
import stat
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from rehint.errors import RehintError
from rehint.project.storage import prepare_file, write_file

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Rewrite(NamedTuple):
    location: str
    before: bytes | None  # None for a new file
    after: bytes


def obstacle_to(rewrite: Rewrite) -> str | None:
    """Why the file must be left alone."""
    if rewrite.before is None:
        return "it exists already" if os.path.lexists(rewrite.location) else None
    if _content(rewrite.location) != rewrite.before:
        return "it changed since it was read"
    return why_unwritable(rewrite.location)


def why_unwritable(location: str) -> str | None:
    target = os.path.realpath(location)
    # Root may write anything, but was still told not to.
    if not (os.access(target, os.W_OK) and os.stat(target).st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)):
        return "it is read-only"
    return None if os.access(os.path.dirname(target), os.W_OK) else "its folder is read-only"


def write_all(rewrites: Sequence[Rewrite]) -> None:
    """Both versions of every file are on disk before the first is replaced, so a full disk cannot stop it halfway."""
    with ExitStack() as drafts:
        forth, back = [], []
        for rewrite in rewrites:
            forth.append(prepare_file(Path(rewrite.location), rewrite.after))
            drafts.callback(forth[-1].discard)
            back.append(None if rewrite.before is None else prepare_file(Path(rewrite.location), rewrite.before))
            if backup := back[-1]:
                drafts.callback(backup.discard)
        for rewrite in rewrites:
            if obstacle := obstacle_to(rewrite):
                raise RehintError(f"{rewrite.location}: {obstacle}; nothing was changed")
        with _signals_held():
            for done, draft in enumerate(forth):
                try:
                    draft.put_in_place()
                except RehintError:
                    for written, backup in zip(forth[:done], back, strict=False):
                        backup.put_in_place() if backup else written.target.unlink()
                    raise


def put_back(rewrites: Sequence[Rewrite]) -> list[str]:
    """Gives the files in which it kept what someone else had written in the meantime."""
    kept = []
    with _signals_held():
        for location, before, after in rewrites:
            if (now := _content(location)) not in (None, after, before):
                kept.append(f"{location}.{os.urandom(3).hex()}.unverified")
                write_file(Path(kept[-1]), now or b"")
            if before is None:
                Path(location).unlink(missing_ok=True)
            elif now != before:
                write_file(Path(location), before)
    return kept


@contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """So that being terminated, or losing the terminal, can be cleaned up after like Ctrl-C."""
    with _handling(signal.default_int_handler):
        yield


@contextmanager
def _signals_held() -> Iterator[None]:
    """What is being done is brief, and is finished as if none had come."""
    with _handling(signal.SIG_IGN):
        yield


@contextmanager
def _handling(handler: "signal._HANDLER") -> Iterator[None]:
    numbers = _ENDING_SIGNALS if threading.current_thread() is threading.main_thread() else []
    earlier = [signal.signal(number, handler) for number in numbers]
    try:
        yield
    finally:
        for number, old in zip(numbers, earlier, strict=True):
            signal.signal(number, old)


def _content(location: str) -> bytes | None:
    try:
        return Path(location).read_bytes()
    except OSError:
        return None
