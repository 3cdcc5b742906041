"""Opens a file for refactoring, with an index of its project."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rehint.errors import RehintError
from rehint.project.files import SourceFile
from rehint.project.java_sources import JavaSources, sources_root
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.storage import read_file
from rehint.syntax.text import decode_losslessly

if TYPE_CHECKING:
    from rehint.semantics.file import JavaFile
    from rehint.semantics.index import Index


class Snapshot(NamedTuple):
    """A file and its project at one time. It can be sent to a worker."""

    location: str
    content: bytes
    root: str
    fingerprint: str  # of the project's sources

    def open(self) -> "JavaFile":
        from rehint.semantics.file import JavaFile  # a cached run needs no parser

        return JavaFile(self.location, decode_losslessly(self.content), _index(self.root, self.fingerprint))


class Snapshots:
    """For one run: each project's files are listed once."""

    def __init__(self) -> None:
        self._fingerprints: dict[str, str] = {}

    def of(self, file: SourceFile, content: bytes | None = None) -> Snapshot:
        """`content` is that of an editor. A file that has gone since it was measured is empty."""
        if content is None:
            try:
                content = read_file(Path(file.location), MAX_SOURCE_BYTES)
            except RehintError:
                content = b""
        root = sources_root(file.location, content, file.project.root)
        if root not in self._fingerprints:
            self._fingerprints[root] = JavaSources(root).fingerprint
        return Snapshot(file.location, content, root, self._fingerprints[root])


@lru_cache(maxsize=2)
def _index(root: str, fingerprint: str) -> "Index":
    from rehint.semantics.index import Index

    return Index(JavaSources(root))
