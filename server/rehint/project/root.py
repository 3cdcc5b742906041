"""A project: the folder that a file takes its settings, its model and its history from."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from rehint.errors import RehintError
from rehint.git.program import GitError, NotARepositoryError
from rehint.git.repository import Repository, path_text
from rehint.git.spelling import Spelling
from rehint.project.locations import real_path
from rehint.project.settings import SETTINGS_FILE, load_settings

OWN_FOLDER = ".rehint"
MODEL_FILE = f"{OWN_FOLDER}/model.json"
_SETTINGS_MARKERS = (SETTINGS_FILE, ".git")
# A baseline is no marker: writing one must not change what is checked, or how.
ROOT_MARKERS = (*_SETTINGS_MARKERS, MODEL_FILE)

Matcher = Callable[[str], bool]


def is_root(folder: Path) -> bool:
    return _has_any(folder, ROOT_MARKERS)


def find_root(path: Path, fallback: Path) -> Path:
    """The nearest folder that has settings, a model or a git repository."""
    return _nearest(path, ROOT_MARKERS) or _nearest(path, [OWN_FOLDER]) or fallback


def roots_around(folder: Path, working: Path) -> list[Path]:
    """The roots that have a say in `folder`, outermost first.

    They reach to the top of the repository, or to the folder that the user works in if that is higher.
    """
    roots: list[Path] = []
    for above in (folder, *folder.parents):
        if is_root(above):
            roots.insert(0, above)
        if _has_any(above, [".git"]) and working not in above.parents:
            break
    return roots


def _nearest(path: Path, markers: Sequence[str]) -> Path | None:
    return next((folder for folder in (path, *path.parents) if _has_any(folder, markers)), None)


def _has_any(folder: Path, names: Sequence[str]) -> bool:
    return any(os.path.lexists(folder / name) for name in names)


def is_git_directory(folder: Path) -> bool:
    return os.path.isfile(folder / "HEAD") and os.path.isdir(folder / "objects")


class Project:
    """A view of the disk at one time: make a new one to see changed settings or ignore rules."""

    def __init__(self, root: Path) -> None:
        self.root = root
        # A module that only has a model of its own keeps the settings around it.
        home = root if is_git_directory(root) else _nearest(root, _SETTINGS_MARKERS) or root
        self.settings_file = home / SETTINGS_FILE
        self.settings = load_settings(home)
        self.excludes = _matcher(self.settings.exclude, self.settings_file, _prefix(root, home))
        self.includes = _matcher(self.settings.include, self.settings_file, _prefix(root, home))
        self._tracked_folders: dict[str, bool] = {}
        self._ignore_files: dict[str, Callable[[str], bool | None]] = {}

    def relative(self, path: Path) -> str:
        return path_text(path.relative_to(self.root))

    @cached_property
    def repository(self) -> Repository | GitError:
        """The error says why there is none. Everything but history works without git."""
        if not (_nearest(self.root, [".git"]) or is_git_directory(self.root)):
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
        inside = _prefix(self.root.resolve(), self.require_repository().root)
        return inside and self._spelling.composed(inside)

    def path_in_git(self, relative: str) -> str:
        """A Java file's path in the repository, as git spells it."""
        return self._spelling.of_file(self.prefix + relative)

    def tracks(self, folder: str) -> bool:
        """Whether git tracks a Java file in a folder, whose path ends in `/`."""
        if isinstance(self.repository, GitError):
            return False
        if folder not in self._tracked_folders:
            self._tracked_folders[folder] = self._spelling.tracks_any_in(self.prefix + folder)
        return self._tracked_folders[folder]

    def may_be_left_out(self, relative: str) -> bool:
        """Whether a file that is not on disk may be missing only from this checkout."""
        if isinstance(self.repository, GitError):
            return not isinstance(self.repository, NotARepositoryError)
        path = PurePosixPath(self._spelling.key(self.prefix + relative))
        return any(str(place) in self._left_out for place in (path, *path.parents))

    @cached_property
    def _left_out(self) -> frozenset[str]:
        return self._spelling.keys(self.require_repository().paths_left_out())

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self.require_repository())

    def baseline_places(self, file: Path) -> list[Path]:
        """Where the baseline for a file may be, nearest first: a module can have its own."""
        home = self.settings_file.parent
        return [folder / self.settings.baseline for folder in file.parents if folder.is_relative_to(home)]

    def ignores(self, relative: str) -> bool:
        """Whether git ignores this very entry. A folder's path ends in `/`."""
        if self._ignored_by_git is not None:
            return self._spelling.key(self.prefix + relative) in self._ignored_by_git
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
            listing = ("--others", "--ignored", "--exclude-standard", "--directory")
            return self._spelling.keys(self.require_repository().listed_files(*listing))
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
    folder = real_path(folder)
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


def _prefix(folder: Path, top: Path) -> str:
    return "" if folder == top else f"{path_text(folder.relative_to(top))}/"


def _matcher(patterns: Sequence[str], origin: Path, prefix: str) -> Matcher:
    if not patterns:
        return lambda _: False
    from pathspec import GitIgnoreSpec

    try:
        rules = GitIgnoreSpec.from_lines(normalize("NFC", pattern).replace("\\", "/") for pattern in patterns)
    except ValueError as error:
        raise RehintError(f"{origin}: {error}; write patterns as in .gitignore") from None
    return lambda relative: rules.match_file(normalize("NFC", prefix + relative))
