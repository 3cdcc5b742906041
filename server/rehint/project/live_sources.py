"""A project's Java files as an editor has them, kept from one request to the next."""

from collections.abc import Iterator, Mapping

from rehint.project.java_sources import JavaSources
from rehint.project.stamps import Stamp, stamp_of


class LiveSources(JavaSources):
    """It looks at what it has relied on, and at nothing else. Not every editor reports changes on disk."""

    def __init__(self, root: str) -> None:
        super().__init__(root)
        self._open_texts: Mapping[str, str] = {}
        self._folders: dict[str, Stamp] = {}
        self._read: dict[str, str | Stamp] = {}

    def catch_up(self, open_texts: Mapping[str, str]) -> bool:
        """`open_texts` go before the disk, by location. Returns whether any earlier answer may have changed."""
        self._open_texts = open_texts
        if any(stamp_of(folder) != stamp for folder, stamp in self._folders.items()):
            self._folders = {}
            self.__dict__.pop("_by_name", None)
        elif all(self._version(location) == version for location, version in self._read.items()):
            return False
        self._read, self._listings, self._searches, self._releases = {}, {}, {}, {}
        return True

    def _version(self, location: str) -> str | Stamp:
        return self._open_texts[location] if location in self._open_texts else stamp_of(location)

    def _walk(self) -> Iterator[tuple[str, list[str], list[str]]]:
        for entry in super()._walk():
            self._folders[entry[0]] = stamp_of(entry[0])
            yield entry

    def _content(self, location: str) -> bytes:
        version = self._read[location] = self._version(location)
        return version.encode(errors="replace") if isinstance(version, str) else super()._content(location)
