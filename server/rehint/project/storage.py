"""Reads and writes the files that users keep."""

import os
from pathlib import Path

from rehint.errors import RehintError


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
    """Readers see the old content or the new, whatever happens in between."""
    draft = path.parent / f".{path.name}.{os.getpid()}.tmp"
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
            path.write_bytes(content)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RehintError(f"cannot write {path}: {error.strerror}; nothing was changed") from None
