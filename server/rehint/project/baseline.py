"""The baseline file: a team's classes as they stood, one to a line."""

import os
from collections.abc import Iterable
from pathlib import Path

import msgspec

from rehint.errors import RehintError
from rehint.hints.states import ClassState
from rehint.metrics.records import METRICS_VERSION
from rehint.project.limits import MAX_BASELINE_BYTES
from rehint.project.storage import read_file, write_file
from rehint.versioned import decode_versioned

FORMAT = "rehint-baseline"
FORMAT_VERSION = 2
_FILES_TO_LOOK_FOR = 50
_REMEDY = "restore it (after a merge conflict, from either side), or delete it and run `rehint check --write-baseline`"


class Baseline(msgspec.Struct, frozen=True):
    format: str
    version: int
    metrics_version: int
    classes: list[ClassState]

    def root(self, inside: Path) -> Path:
        """The folder that its paths start at: whichever of `inside` and those above it holds most of its files."""
        sample = [state.path for state in self.classes[:: len(self.classes) // _FILES_TO_LOOK_FOR + 1]]
        return max((inside, *inside.parents), key=lambda folder: sum(os.path.exists(folder / path) for path in sample))


def load_baseline(path: Path) -> Baseline:
    if not path.exists():
        raise RehintError(f"{path} does not exist; create it with `rehint check --write-baseline {path}`")
    content = read_file(path, MAX_BASELINE_BYTES)
    return decode_versioned(content, path, Baseline, FORMAT, FORMAT_VERSION, _REMEDY)


def save_baseline(path: Path, classes: Iterable[ClassState]) -> None:
    head = msgspec.json.encode(Baseline(FORMAT, FORMAT_VERSION, METRICS_VERSION, []))
    rows = map(msgspec.json.encode, sorted(classes, key=lambda state: (state.path, state.name)))
    write_file(path, head.removesuffix(b"]}") + b"\n" + b",\n".join(rows) + b"\n]}\n")
