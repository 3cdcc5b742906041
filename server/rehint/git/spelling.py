"""Windows and macOS let a file go by several spellings, of which git knows one."""

from collections.abc import Iterable
from functools import cached_property
from unicodedata import normalize

from rehint.git.repository import JAVA_FILES, Repository


class Spelling:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        # Git sets these when it finds such a file system.
        self._ignores_case, self._composes = repository.switches("core.ignorecase", "core.precomposeunicode")

    def composed(self, path: str) -> str:
        return normalize("NFC", path) if self._composes else path

    def key(self, path: str) -> str:
        """The same for every spelling of one path."""
        return self.composed(path).lower() if self._ignores_case else self.composed(path)

    def keys(self, paths: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self.key, paths))

    def of_file(self, path: str) -> str:
        """As git spells it."""
        if not (self._ignores_case or self._composes) or path in self._tracked:
            return path
        return self._tracked_by_key.get(self.key(path)) or self.composed(path)

    def tracks_any_in(self, folder: str) -> bool:
        start = self.key(folder)
        return any(key.startswith(start) for key in self._tracked_by_key)

    @cached_property
    def _tracked(self) -> frozenset[str]:
        return frozenset(self._repository.listed_files(*JAVA_FILES))

    @cached_property
    def _tracked_by_key(self) -> dict[str, str]:
        return {self.key(path): path for path in sorted(self._tracked)}
