"""The hints to which a user said "not now". They are that user's alone, so they are kept outside the project."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock
from platformdirs import user_state_path

from rehint.errors import RehintError
from rehint.metrics.records import Metrics
from rehint.project.limits import MAX_BASELINE_BYTES
from rehint.project.storage import read_file, write_file
from rehint.versioned import decode_versioned

FORMAT = "rehint-postponed"
FORMAT_VERSION = 1
_SECONDS_TO_WAIT_FOR_THE_LOCK = 30


class _Postponed(msgspec.Struct):
    format: str
    version: int
    classes: dict[str, Metrics]  # classes and methods as they were then, by file and name


def postponed_file() -> Path:
    return Path(os.environ.get("REHINT_STATE_DIR") or user_state_path("rehint", appauthor=False)) / "postponed.json"


def load_postponed() -> dict[str, Metrics]:
    path = postponed_file()
    content = read_file(path, MAX_BASELINE_BYTES) if path.exists() else b""
    if not content.strip():
        return {}
    return decode_versioned(content, path, _Postponed, FORMAT, FORMAT_VERSION, "delete it").classes


@contextmanager
def changing_postponed() -> Iterator[dict[str, Metrics]]:
    """Gives the entries, and stores what becomes of them. Every editor window shares the file, so they take turns."""
    path = postponed_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=_SECONDS_TO_WAIT_FOR_THE_LOCK):
            entries = load_postponed()
            yield entries
            write_file(path, msgspec.json.encode(_Postponed(FORMAT, FORMAT_VERSION, entries), order="sorted"))
    except OSError as error:
        cause = error.strerror or "another window keeps it locked"
        raise RehintError(f"cannot write {path}: {cause}; nothing was changed") from None
