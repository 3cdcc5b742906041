"""Reads the restructurings of a run of commits, in parallel and only once for each commit."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from msgspec import Struct

from rehint.history.commits import Commit, FileChange, changed_files
from rehint.history.methods import methods_by_class
from rehint.history.restructurings import Classes, FileVersions, Restructuring, find_restructurings
from rehint.java.text import decode
from rehint.project.cache import Cache
from rehint.project.git import BlobReader, Repository
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.parallel import Effort, compute_missing
from rehint.project.scope import reason_from_path, reason_to_skip

# One commit's new version of a file is a later commit's old one, so a worker takes a run of commits.
_COMMITS_PER_BATCH = 100
_VERSIONS_TO_REMEMBER = 200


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
    with repository.blobs() as blobs:
        read = lru_cache(_VERSIONS_TO_REMEMBER)(partial(_read_classes, blobs))
        return [_mine_commit(changes, read) for changes in changed_files(repository, commits)]


def _mine_commit(changes: list[FileChange], read: Callable[[str, str], Classes | None]) -> MinedCommit:
    moves = [(c.old_path, c.new_path) for c in changes if c.old_path and c.old_path != c.new_path]
    files = []
    for change in changes:
        if change.old_path and change.old_blob and change.new_path and change.new_blob:
            before = None if change.old_blob == change.new_blob else read(change.old_path, change.old_blob)
            if before is not None and (after := read(change.new_path, change.new_blob)) is not None:
                files.append(FileVersions(change, before, after))
    # A new file only matters as the place that code went to.
    for change in changes if files else ():
        if change.new_path and change.new_blob and not change.old_path:
            files.append(FileVersions(change, {}, read(change.new_path, change.new_blob) or {}))
    return MinedCommit(find_restructurings(files), moves)


def _read_classes(blobs: BlobReader, path: str, blob: str) -> Classes | None:
    if reason_from_path(path) or (data := blobs.read(blob, MAX_SOURCE_BYTES)) is None:
        return None
    text = decode(data)
    return None if reason_to_skip(path, text) else methods_by_class(text, path.rpartition("/")[2])
