"""Reads and writes the files that users keep."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rehint.errors import RehintError

_STANDARD_OUTPUT = 1
_STANDARD_ERROR = 2
# Windows cannot replace a file while another writer, a reader or a virus scanner has it open.
_SECONDS_BEFORE_RETRIES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1) if sys.platform == "win32" else ()


def read_file(path: Path, limit: int) -> bytes:
    try:
        # Asking for the size first refuses a huge file at once, and a pipe without waiting on it.
        if path.stat().st_size > limit:
            raise RehintError(f"{path} is larger than the limit of {limit // 1_000_000} MB; is it the right file?")
        if not path.is_file():
            raise RehintError(f"{path} is not a file; give the path of one")
        return path.read_bytes()
    except OSError as error:
        raise RehintError(f"cannot read {path}: {error.strerror}; check the path and its permissions") from None


def write_file(path: Path, content: bytes) -> None:
    """Readers of a file see the old content or the new, whatever happens in between. A stream is written to."""
    if not is_stream(path):
        prepare_file(path, content).put_in_place()
        return
    # Opening a redirected standard stream again would empty its file.
    descriptor = next((own for own in (_STANDARD_OUTPUT, _STANDARD_ERROR) if _is_open_as(path, own)), None)
    with _writing(path), suppress(BrokenPipeError), open(descriptor or path, "wb", closefd=not descriptor) as stream:
        stream.write(content)


@dataclass(frozen=True, slots=True)
class Draft:
    """The whole new content of a file, on disk beside it."""

    path: Path  # as the user named it
    target: Path  # with links resolved
    location: Path

    def put_in_place(self) -> None:
        try:
            with _writing(self.path):
                _rename(self.location, self.target)
        finally:
            self.discard()

    def discard(self) -> None:
        """Does nothing to a draft that is in place."""
        with suppress(OSError):
            self.location.unlink()


def prepare_file(path: Path, content: bytes) -> Draft:
    """Does all that can fail but the last rename. The caller puts the draft in place, or discards it."""
    target = Path(os.path.realpath(path))
    draft = Draft(path, target, target.parent / f".rehint-{os.urandom(8).hex()}.tmp")
    try:
        with _writing(path):
            old = _replaceable_status(path, target)
            target.parent.mkdir(parents=True, exist_ok=True)
            mode = 0o600 if old else 0o666  # a private file's content is never open to others
            with open(draft.location, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if old:
                _keep_access(draft.location, old)
    except BaseException:
        draft.discard()
        raise
    return draft


def is_stream(path: Path) -> bool:
    """A device, a pipe, or where standard output or standard error goes."""
    try:
        mode = os.stat(path).st_mode
    except OSError:
        return False
    if stat.S_ISREG(mode):
        return is_standard_output(path) or _is_open_as(path, _STANDARD_ERROR)
    return not (stat.S_ISDIR(mode) or stat.S_ISBLK(mode))


def is_standard_output(path: Path) -> bool:
    return _is_open_as(path, _STANDARD_OUTPUT)


def _is_open_as(path: Path, descriptor: int) -> bool:
    if os.path.realpath(path) == f"/dev/fd/{descriptor}":  # on macOS this is no link to the file
        return True
    try:
        status = os.stat(path)
        return bool(status.st_ino) and os.path.samestat(status, os.fstat(descriptor))  # Windows numbers no devices
    except OSError:
        return False


def _replaceable_status(path: Path, target: Path) -> os.stat_result | None:
    try:
        status = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise RehintError(f"cannot write {path}: it is not a file; give the path of one")
    if not os.access(target, os.W_OK):
        raise RehintError(f"cannot write {path}: it is read-only; nothing was changed")
    return status


def _rename(draft: Path, target: Path) -> None:
    for pause in _SECONDS_BEFORE_RETRIES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _keep_access(draft: Path, old: os.stat_result) -> None:
    if hasattr(os, "chown"):
        for owner in ((-1, old.st_gid), (old.st_uid, -1)):  # only root may give a file away
            with suppress(OSError):
                os.chown(draft, *owner)
    if draft.stat().st_mode != old.st_mode:  # some mounts have one mode for all, and refuse chmod
        draft.chmod(stat.S_IMODE(old.st_mode))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RehintError(f"cannot write {path}: {error.strerror}; nothing was changed") from None
