"""Every Java file that a project's code may refer to: tests, generated and ignored files too."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from stat import S_ISREG

from rehint.project.java_release import BUILD_FILES, release_stated_in
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.syntax.text import decode_losslessly, encode_losslessly

_PACKAGE = re.compile(rb"^package\s+([^\s;]+)\s*;", re.MULTILINE)
_MOST_FOLDERS = 200_000  # a home folder is no project


class JavaSources:
    """A view of the disk at one time. It lists the files when it is first asked."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._releases: dict[Path, int | None] = {}
        self._listings: dict[Path, list[str]] = {}
        self._searches: dict[tuple[frozenset[bytes], str], list[str]] = {}

    def named(self, stem: str) -> Sequence[str]:
        return self._by_name.get(f"{stem}.java", ())

    def beside(self, location: str) -> Sequence[str]:
        folder = Path(location).parent
        if folder not in self._listings:
            self._listings[folder] = sorted(map(str, filter(Path.is_file, folder.glob("*.java"))))
        return self._listings[folder]

    def containing(self, words: Collection[str], package: str = "") -> Sequence[str]:
        question = frozenset(map(encode_losslessly, words)), package.replace(".", os.sep)
        if question not in self._searches:
            wanted, folder = question
            files = (path for name, paths in self._by_name.items() if name.endswith(".java") for path in paths)
            searched = (path for path in files if os.path.dirname(path).endswith(folder))
            self._searches[question] = sorted(p for p in searched if any(map(self._content(p).__contains__, wanted)))
        return self._searches[question]

    def text(self, location: str) -> str:
        return decode_losslessly(self._content(location))

    def java_release(self, location: str) -> int | None:
        """As the nearest build file that says so has it."""
        folder = Path(location).parent
        if folder not in self._releases:
            builds = [above / name for above in (folder, *folder.parents) for name in BUILD_FILES]
            stated = [release_stated_in(self.text(str(build))) for build in builds if os.path.isfile(build)]
            self._releases[folder] = next(filter(None, stated), 0) if stated else None
        return self._releases[folder]

    @cached_property
    def fingerprint(self) -> str:
        """Changes when any of the files does."""
        digest = blake2b(digest_size=16)
        for location in sorted(location for locations in self._by_name.values() for location in locations):
            try:
                status = os.stat(location)
            except OSError:
                continue
            digest.update(ascii((location, status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode())
        return digest.hexdigest()

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for _, (folder, inner, names) in zip(range(_MOST_FOLDERS), self._walk(), strict=False):
            inner[:] = [name for name in inner if not name.startswith(".") and name != "node_modules"]
            for name in names:
                if name.endswith(".java") or name in BUILD_FILES:
                    by_name[name].append(os.path.join(folder, name))
        return by_name

    def _walk(self) -> Iterator[tuple[str, list[str], list[str]]]:
        return os.walk(self.root)

    def _content(self, location: str) -> bytes:
        try:
            status = os.stat(location)
            if S_ISREG(status.st_mode) and status.st_size <= MAX_SOURCE_BYTES:
                with open(location, "rb", buffering=0) as file:
                    return file.readall()
        except OSError:
            pass
        return b""


def sources_root(location: str, content: bytes, project_root: Path) -> str:
    """The working copy; or without one, the outermost of the project, its build and the file's source root."""
    folders = Path(location).parents
    if working_copy := next((folder for folder in folders if os.path.lexists(folder / ".git")), None):
        return str(working_copy)
    package = _PACKAGE.search(content)
    words = os.fsdecode(package[1]).split(".") if package else []
    depth = len(words) if list(folders[0].parts[len(folders[0].parts) - len(words) :]) == words else 0
    builds = [folder for folder in folders if any(os.path.isfile(folder / name) for name in BUILD_FILES)]
    return str(min(project_root, folders[depth], *builds, key=lambda folder: len(folder.parts)))
