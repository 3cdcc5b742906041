"""Finds the Java files under the paths that a user gave, and the project that each belongs to."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rehint.errors import RehintError
from rehint.git.repository import path_text
from rehint.project.locations import real_path
from rehint.project.root import ROOT_MARKERS, Project, find_root, is_root, roots_around

IGNORED = "ignored by git"
EXCLUDED = "excluded"
LINK = "symbolic link"

_NEVER_ENTERED = frozenset({".git", ".hg", ".svn", "node_modules"})
_MARKER_ENTRIES = frozenset(marker.partition("/")[0] for marker in ROOT_MARKERS)


class SourceFile(NamedTuple):
    location: str  # absolute; plain text, as a Path for each of 50,000 files is slow
    project: Project
    relative: str  # to the project's root
    skipped: str | None = None
    unreadable: str | None = None  # why a folder could not be listed

    @property
    def path_in_git(self) -> str:
        return self.project.path_in_git(self.relative)


ProjectAt = Callable[[Path], Project]


def find_files(paths: Sequence[Path], project_at: ProjectAt) -> list[SourceFile]:
    """In the order of their locations, each once."""
    found: dict[str, SourceFile] = {}
    for given in paths:
        path = real_path(given)
        project = project_of(given, project_at)
        if path.is_dir():
            files = list(_walk(path, project, project_at))
        elif path.suffix == ".java":
            files = [single_file(path, project, obey_git=False)]
        else:
            raise RehintError(f"{given} is not a Java file; give .java files or folders")
        found |= {file.location: file for file in files}
    return [found[location] for location in sorted(found)]


def project_of(given: Path, project_at: ProjectAt) -> Project:
    if not os.path.exists(given):
        raise RehintError(f"{given} does not exist; check the path")
    path = real_path(given)
    working = real_path(Path())
    if path.is_dir():
        return project_around(path, path, working, project_at)
    return project_around(path.parent, working if path.is_relative_to(working) else path.parent, working, project_at)


def project_around(folder: Path, fallback: Path, working: Path, project_at: ProjectAt) -> Project:
    """The one that a walk from the top would arrive at: an excluded folder is no project of its own."""
    outermost, *nested = roots_around(folder, working) or [find_root(folder, fallback)]
    project = project_at(outermost)
    for root in nested:
        if not project.excludes(f"{project.relative(root)}/"):
            project = project_at(root)
    return project


def single_file(path: Path, project: Project, *, obey_git: bool) -> SourceFile:
    relative = project.relative(path)
    ends = [index + 1 for index, character in enumerate(relative) if character == "/"]
    ignored = obey_git and any(project.ignores(relative[:end]) for end in (*ends, len(relative)))
    return SourceFile(str(path), project, relative, _reason(project, relative, IGNORED if ignored else None))


def _reason(project: Project, relative: str, inherited: str | None) -> str | None:
    if project.excludes(relative):
        return EXCLUDED
    return None if inherited and project.includes(relative) else inherited


def _walk(top: Path, top_project: Project, project_at: ProjectAt) -> Iterator[SourceFile]:
    start = top_project.relative(top)
    pending: list[tuple[str, Project, str, str | None]] = [
        (str(top), top_project, "" if start == "." else f"{start}/", None)
    ]
    while pending:
        folder, project, prefix, inherited = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
        except OSError as error:
            yield SourceFile(folder, project, prefix, inherited, None if inherited else error.strerror)
            continue
        is_marked = any(entry.name in _MARKER_ENTRIES for entry in entries) and is_root(Path(folder))
        if is_marked and prefix and not _reason(project, prefix, inherited):
            project, prefix = project_at(Path(folder)), ""
        for entry in entries:
            is_java = entry.name.endswith(".java")
            is_folder = entry.is_dir(follow_symlinks=False)
            is_link = entry.is_symlink() and (is_java or os.path.isdir(entry))
            if entry.name in _NEVER_ENTERED or not (is_java or is_folder or is_link):
                continue
            name = entry.name if entry.name.isascii() else path_text(os.fsencode(entry.name))
            relative = f"{prefix}{name}/" if is_folder else prefix + name
            reason = inherited or (IGNORED if project.ignores(relative) else None)
            if is_folder:
                pending.append((entry.path, project, relative, reason))
            else:
                yield SourceFile(entry.path, project, relative, LINK if is_link else _reason(project, relative, reason))
