"""Guards the files that commands write: each replaces only an earlier file of its own kind."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rehint.errors import RehintError
from rehint.project.limits import MAX_OUTPUT_BYTES
from rehint.project.storage import is_stream, read_file, write_file


@dataclass(frozen=True, slots=True)
class FileKind:
    name: str  # as in "FILE is not a rehint report"
    recognises: Callable[[bytes], object]

    def require_replaceable(self, path: Path) -> None:
        """Call it before long work too, so that a mistake costs no time."""
        if has_content(path) and not self.recognises(read_file(path, MAX_OUTPUT_BYTES)):
            raise RehintError(
                f"{path} is not {self.name} that this rehint can read, so it was left alone; "
                "give another name, or delete it first"
            )

    def write(self, path: Path, content: bytes) -> None:
        self.require_replaceable(path)
        write_file(path, content)


def has_content(path: Path) -> bool:
    """Whether writing to `path` could lose anything."""
    return os.path.exists(path) and not is_stream(path) and (os.path.isdir(path) or os.path.getsize(path) > 0)
