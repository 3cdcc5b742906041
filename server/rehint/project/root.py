"""A project: the folder that a file takes its settings, its model and its history from."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from rehint.errors import RehintError
from rehint.git.repository import GitError, NotARepositoryError, Repository, path_text
from rehint.project.settings import SETTINGS_FILE, load_settings

ROOT_MARKERS = frozenset({SETTINGS_FILE, ".rehint", ".git"})
MODEL_FILE = ".rehint/model.json"

Matcher = Callable[[str], bool]


def find_root(path: Path, fallback: Path) -> Path:
    """The nearest folder that has settings, a model or a git repository."""
    marked = (f for f in (path, *path.parents) if any(os.path.lexists(f / name) for name in ROOT_MARKERS))
    return next(marked, fallback)


def is_git_directory(folder: Path) -> bool:
    return os.path.isfile(folder / "HEAD") and os.path.isdir(folder / "objects")


class Project:
    """A view of the disk at one time: make a new one to see changed settings or ignore rules."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings = load_settings(root)
        self.excludes = _matcher(self.settings.exclude, root / SETTINGS_FILE)
        self.includes = _matcher(self.settings.include, root / SETTINGS_FILE)
        self._ignore_files: dict[str, Callable[[str], bool | None]] = {}

    def relative(self, path: Path) -> str:
        return path_text(path.relative_to(self.root))

    @cached_property
    def repository(self) -> Repository | GitError:
        """The error says why there is none. Everything but history works without git."""
        in_working_copy = any(os.path.lexists(folder / ".git") for folder in (self.root, *self.root.parents))
        if not (in_working_copy or is_git_directory(self.root)):
            return NotARepositoryError("not in a git repository")
        try:
            return Repository.containing(self.root)
        except GitError as error:
            return error

    def require_repository(self) -> Repository:
        if isinstance(self.repository, GitError):
            raise self.repository
        return self.repository

    @cached_property
    def prefix(self) -> str:
        """What turns a path in the project into a path in its repository."""
        inside = path_text(self.root.resolve().relative_to(self.require_repository().root))
        return "" if inside == "." else f"{inside}/"

    def ignores(self, relative: str) -> bool:
        """Whether git ignores this very entry. A folder's path ends in `/`."""
        if self._ignored_by_git is not None:
            return self.prefix + relative in self._ignored_by_git
        folder = relative.removesuffix("/")
        while folder:
            folder = folder.rpartition("/")[0]
            if (verdict := self._ignore_file(folder)(relative[len(folder) :].lstrip("/"))) is not None:
                return verdict
        return False

    @cached_property
    def _ignored_by_git(self) -> frozenset[str] | None:
        """Only git knows which files are tracked in spite of a rule, such as a package called `build`."""
        try:
            listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
            return frozenset(map(path_text, self.require_repository().run(*listing).split(b"\0")))
        except GitError:
            return None

    def _ignore_file(self, folder: str) -> Callable[[str], bool | None]:
        if folder not in self._ignore_files:
            self._ignore_files[folder] = _read_ignore_file(self.root / folder / ".gitignore")
        return self._ignore_files[folder]


def repository_project(folder: Path) -> Project:
    """The project whose history `folder` stands for."""
    if not folder.is_dir():
        raise RehintError(f"{folder} is not a folder; give the path of a git repository")
    folder = folder.resolve()
    project = Project(folder if is_git_directory(folder) else find_root(folder, folder))
    if isinstance(project.repository, NotARepositoryError):
        raise RehintError(f"{folder} is not in a git repository, so it has no history; give the path of one")
    return project


def _read_ignore_file(path: Path) -> Callable[[str], bool | None]:
    if not os.path.isfile(path):
        return lambda _: None
    from pathspec import GitIgnoreSpec

    try:
        rules = GitIgnoreSpec.from_lines(path.read_text("utf-8-sig", errors="replace").splitlines())
    except (OSError, ValueError):
        return lambda _: None
    return lambda relative: rules.check_file(relative).include


def _matcher(patterns: Sequence[str], origin: Path) -> Matcher:
    if not patterns:
        return lambda _: False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(pattern.replace("\\", "/") for pattern in patterns).match_file
    except ValueError as error:
        raise RehintError(f"{origin}: {error}; write patterns as in .gitignore") from None
