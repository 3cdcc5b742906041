"""The hints to which a user said "not now". They are that user's alone, so they are kept outside the project."""

import os
from pathlib import Path

import msgspec
from platformdirs import user_state_path

from rehint.metrics.records import Metrics
from rehint.project.limits import MAX_BASELINE_BYTES
from rehint.project.storage import read_file, write_file
from rehint.versioned import decode_versioned

FORMAT = "rehint-postponed"
FORMAT_VERSION = 1


class _Postponed(msgspec.Struct):
    format: str
    version: int
    classes: dict[str, Metrics]  # as they were then, by file and name


def postponed_file() -> Path:
    return Path(os.environ.get("REHINT_STATE_DIR") or user_state_path("rehint", appauthor=False)) / "postponed.json"


def load_postponed() -> dict[str, Metrics]:
    path = postponed_file()
    if not path.exists():
        return {}
    content = read_file(path, MAX_BASELINE_BYTES)
    return decode_versioned(content, path, _Postponed, FORMAT, FORMAT_VERSION, "delete it").classes


def save_postponed(classes: dict[str, Metrics]) -> None:
    write_file(postponed_file(), msgspec.json.encode(_Postponed(FORMAT, FORMAT_VERSION, classes), order="sorted"))
