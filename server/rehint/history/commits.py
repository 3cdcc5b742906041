"""The first-parent line of a repository, and the Java files that each commit changed."""

from collections.abc import Sequence
from itertools import accumulate
from time import gmtime, strftime

from msgspec import Struct

from rehint.git.program import GitError
from rehint.git.repository import JAVA_FILES, REGULAR_FILE_MODES, Repository, path_text

DAY = 24 * 60 * 60
YEAR = 365 * DAY

# Plumbing ignores the user's diff settings. The rename limit allows for a whole project changing package.
DIFF_TREE = (
    "diff-tree",
    "--stdin",
    "--always",
    "--root",
    "-r",
    "-M",
    "-l20000",
    "--no-ext-diff",
    "--no-textconv",
)
# Comparing tests would be a third of the work.
WITHOUT_TESTS = (*JAVA_FILES, ":(exclude,glob)**/src/test/java/**")


class Commit(Struct, frozen=True, array_like=True, gc=False):
    id: str
    parent: str | None
    time: int

    @property
    def date(self) -> str:
        return date_of(self.time)


class FileChange(Struct, frozen=True, array_like=True, gc=False):
    """An added file has no old side, and a deleted one no new side."""

    old_path: str | None
    new_path: str | None
    old_blob: str | None
    new_blob: str | None


def date_of(time: int) -> str:
    return strftime("%Y-%m-%d", gmtime(max(0, time)))


def tip_of(repository: Repository, until: str | None = None) -> str:
    if tip := repository.commit_named(until or "HEAD"):
        return tip
    if until:
        raise GitError(f"{until!r} is not a commit of {repository.root}; check the name, or fetch it")
    raise GitError(f"{repository.root} has no commits, so there is no history to read; commit first")


def require_whole_history(repository: Repository) -> None:
    if repository.is_shallow:
        raise GitError(f"{repository.root} is a shallow clone without its history; run `git fetch --unshallow`")


def first_parent_line(repository: Repository, tip: str, *limits: str) -> list[Commit]:
    """Oldest first. A merged change counts once, at its merge. Time never runs backward along the line."""
    listed = repository.run("rev-list", "--first-parent", "--timestamp", "--parents", *limits, tip, "--")
    rows = [row.split() for row in listed.decode().splitlines()]
    times = accumulate((int(row[0]) for row in rows), min)
    commits = [Commit(row[1], row[2] if row[2:] else None, time) for row, time in zip(rows, times, strict=True)]
    return commits[::-1]


def whole_line(repository: Repository, until: str | None) -> list[Commit]:
    require_whole_history(repository)
    return first_parent_line(repository, tip_of(repository, until))


def as_diff_requests(commits: Sequence[Commit]) -> bytes:
    return "".join(f"{commit.id} {commit.parent or ''}".strip() + "\n" for commit in commits).encode()


def changed_files(repository: Repository, commits: Sequence[Commit]) -> list[list[FileChange]]:
    output = repository.run(*DIFF_TREE, "-z", "--raw", *WITHOUT_TESTS, given=as_diff_requests(commits))
    changes: dict[str, list[FileChange]] = {commit.id: [] for commit in commits}
    fields = iter(output.split(b"\0")[:-1])
    current: list[FileChange] = []
    for field in fields:
        if not field.startswith(b":"):
            current = changes[field.decode()]
            continue
        old_mode, new_mode, old_blob, new_blob, status = field[1:].split()
        old_path = path_text(next(fields))
        new_path = path_text(next(fields)) if status.startswith(b"R") else old_path
        old = (old_path, old_blob.decode()) if old_mode in REGULAR_FILE_MODES else (None, None)
        new = (new_path, new_blob.decode()) if new_mode in REGULAR_FILE_MODES else (None, None)
        if old[0] or new[0]:
            current.append(FileChange(old[0], new[0], old[1], new[1]))
    return list(changes.values())
