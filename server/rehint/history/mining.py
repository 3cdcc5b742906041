"""Reads the restructurings of a run of commits, in parallel and only once for each commit."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from rehint.git.repository import BlobReader, Repository
from rehint.history.commits import Commit, FileChange, changed_files
from rehint.history.methods import FileVersion
from rehint.history.restructurings import FileVersions, Restructuring, find_restructurings
from rehint.project.cache import Cache
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.parallel import Effort, compute_missing
from rehint.project.scope import reason_from_path, reason_to_skip
from rehint.syntax.text import decode

# One commit's new version of a file is a later commit's old one, so a worker takes a run of commits.
_COMMITS_PER_BATCH = 100
_MOST_VERSIONS_KEPT = 200


class MinedCommit(Struct, frozen=True, array_like=True, gc=False):
    restructurings: list[Restructuring]
    moves: list[tuple[str, str | None]]  # the old and new path of each renamed file; None if it was deleted


def mine(repository: Repository, commits: Sequence[Commit], effort: Effort) -> list[MinedCommit]:
    """One result for each commit, in their order."""
    tasks = {f"{commit.id}:{commit.parent}": commit for commit in commits}
    cache = Cache("mined", MinedCommit, enabled=effort.use_cache)
    work = partial(_mine_batch, repository)
    mined = compute_missing("Reading commits", tasks, work, cache, effort, batch_size=_COMMITS_PER_BATCH)
    return [mined[key] for key in tasks]


def _mine_batch(repository: Repository, commits: list[Commit]) -> list[MinedCommit]:
    changes = changed_files(repository, commits)
    with repository.blobs() as blobs:
        versions = _Versions(blobs, (change for own in changes for change in own))
        return [
            MinedCommit(
                find_restructurings(_file_versions(own, versions)),
                [
                    (change.old_path, change.new_path)
                    for change in own
                    if change.old_path and change.old_path != change.new_path
                ],
            )
            for own in changes
        ]


class _Versions:
    """Reads each version of a file once, and keeps its large tree only if a later commit starts from it."""

    def __init__(self, blobs: BlobReader, changes: Iterable[FileChange]) -> None:
        self._blobs = blobs
        self._needed = {(change.old_path, change.old_blob) for change in changes if _is_edit(change)}
        self._kept: dict[tuple[str, str], FileVersion | None] = {}

    def before(self, path: str, blob: str) -> FileVersion | None:
        return self._kept.pop((path, blob)) if (path, blob) in self._kept else _read_version(self._blobs, path, blob)

    def after(self, path: str, blob: str) -> FileVersion | None:
        version = _read_version(self._blobs, path, blob)
        if (path, blob) in self._needed and len(self._kept) < _MOST_VERSIONS_KEPT:
            self._kept[path, blob] = version
        return version


def _is_edit(change: FileChange) -> bool:
    return None not in (change.old_blob, change.new_blob) and change.old_blob != change.new_blob


def _file_versions(changes: list[FileChange], versions: _Versions) -> Iterator[FileVersions]:
    any_edited = False
    for change in filter(_is_edit, changes):
        assert change.old_path and change.old_blob and change.new_path and change.new_blob
        before = versions.before(change.old_path, change.old_blob)
        after = versions.after(change.new_path, change.new_blob) if before else None
        if before is None or after is None or before.substance == after.substance:
            continue
        if before.classes is not None and after.classes is not None:
            any_edited = True
            yield FileVersions(change, before.classes, after.classes)
    # A new file only matters as the place that code went to.
    for change in changes if any_edited else ():
        if change.new_path and change.new_blob and not change.old_path:
            new = versions.after(change.new_path, change.new_blob)
            yield FileVersions(change, {}, (new and new.classes) or {})


def _read_version(blobs: BlobReader, path: str, blob: str) -> FileVersion | None:
    if reason_from_path(path) or (data := blobs.read(blob, MAX_SOURCE_BYTES)) is None:
        return None
    text = decode(data)
    return None if reason_to_skip(path, text) else FileVersion(text, path.rpartition("/")[2])
