"""Every Java file that a project's code may refer to: tests, generated and ignored files too."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from pathlib import Path

from rehint.project.java_release import BUILD_FILES, release_stated_in
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.syntax.text import decode_losslessly

_PACKAGE = re.compile(rb"^package\s+([^\s;]+)\s*;", re.MULTILINE)
_MOST_FOLDERS = 200_000  # a home folder is no project


class JavaSources:
    """A view of the disk at one time. It lists the files when it is first asked."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._releases: dict[Path, int | None] = {}

    def named(self, stem: str) -> Sequence[str]:
        return self._by_name.get(f"{stem}.java", ())

    def beside(self, location: str) -> Sequence[str]:
        return sorted(map(str, filter(Path.is_file, Path(location).parent.glob("*.java"))))

    def text(self, location: str) -> str:
        try:
            is_readable = os.path.isfile(location) and os.path.getsize(location) <= MAX_SOURCE_BYTES
            return decode_losslessly(Path(location).read_bytes()) if is_readable else ""
        except OSError:
            return ""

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
        for _, (folder, inner, names) in zip(range(_MOST_FOLDERS), os.walk(self.root), strict=False):
            inner[:] = [name for name in inner if not name.startswith(".") and name != "node_modules"]
            for name in names:
                if name.endswith(".java") or name in BUILD_FILES:
                    by_name[name].append(os.path.join(folder, name))
        return by_name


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
