"""Runs git so that it only reads, runs nothing that a repository names, and never uses the network."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from rehint.errors import RehintError

JAVA_FILES = ("--", "*.java")
REGULAR_FILE_MODES = (b"100644", b"100755")  # not symlinks or submodules

_SAFE_OPTIONS = ("-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "-c", "core.quotePath=false")
_SAFE_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
    "NoDefaultCurrentDirectoryInExePath": "1",
}
# A hook sets these for its own repository, which need not be the one that is being read.
_INHERITED_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_LITERAL_PATHSPECS")
_NONE: Mapping[str, str] = {}


class GitError(RehintError):
    """Git is missing, or could not read the repository."""


class NotARepositoryError(GitError):
    pass


class MissingObjectError(GitError):
    """A partial clone lacks a file's content."""

    def __str__(self) -> str:
        return (
            "this partial clone lacks old versions of Java files, and rehint never downloads; "
            "run `git fetch --refetch --no-filter`, or clone without --filter"
        )


@dataclass(frozen=True, slots=True)
class Repository:
    root: Path  # the top of the working copy, or the git directory of a bare repository
    git_directory: Path
    is_bare: bool
    is_shallow: bool

    @staticmethod
    def containing(folder: Path) -> "Repository":
        questions = ("--is-bare-repository", "--is-shallow-repository", "--absolute-git-dir", "--show-cdup")
        answer = os.fsdecode(_run(folder, ("rev-parse", *questions)))
        bare, shallow, git_directory, *up = answer.removesuffix("\n").split("\n")
        root = (folder / up[0]).resolve() if up and bare != "true" else Path(git_directory)
        return Repository(root, Path(git_directory), bare == "true", shallow == "true")

    def run(self, *arguments: str, given: bytes = b"") -> bytes:
        return _run(self.root, arguments, given)

    def commit_named(self, revision: str) -> str | None:
        try:
            answer = self.run("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        except GitError:
            return None
        return answer.decode().strip()

    def java_files(self, commit: str) -> dict[str, str]:
        """The blob of each Java file in a commit, by path."""
        files = {}
        for entry in self.run("ls-tree", "-r", "-z", commit).split(b"\0"):
            if entry.endswith(b".java") and entry.startswith(REGULAR_FILE_MODES):
                description, path = entry.split(b"\t", 1)
                files[path_text(path)] = description.split()[2].decode()
        return files

    def paths_changed_since(self, commit: str) -> set[str]:
        """The Java files in the working copy that may differ from a commit's, untracked ones included."""
        # To compare a file that was just touched, git would run the repository's own filters on it.
        names = self.run("config", "-z", "--name-only", "--list").split(b"\0")
        filters = [os.fsdecode(name) for name in names if name.startswith(b"filter.")]
        disarmed = {"GIT_CONFIG_COUNT": str(len(filters))}
        for index, name in enumerate(filters):
            disarmed |= {f"GIT_CONFIG_KEY_{index}": name, f"GIT_CONFIG_VALUE_{index}": ""}
        comparison = (
            "diff-index",
            "-z",
            "--name-only",
            "--no-renames",
            "--ignore-submodules",
            commit,
            *JAVA_FILES,
        )
        listed = _run(self.root, comparison, settings=disarmed if filters else _NONE)
        listed += self.run("ls-files", "-z", "--others", "--exclude-standard", *JAVA_FILES)
        return set(map(path_text, listed.split(b"\0")[:-1]))

    @contextmanager
    def blobs(self) -> Iterator["BlobReader"]:
        with _start(self.root, ("cat-file", "--batch"), subprocess.DEVNULL) as process:
            assert process.stdin and process.stdout
            yield BlobReader(process.stdin, process.stdout)


class BlobReader:
    """Reads any number of objects through one process."""

    def __init__(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        self._requests = requests
        self._answers = answers

    def read(self, blob: str, limit: int) -> bytes | None:
        """None if the blob is larger than `limit`."""
        self._requests.write(f"{blob}\n".encode())
        self._requests.flush()
        header = self._answers.readline().split()
        if len(header) != 3:
            raise MissingObjectError
        size = int(header[2])
        if size <= limit:
            return self._answers.read(size + 1)[:-1]
        for start in range(0, size + 1, limit):
            self._answers.read(min(limit, size + 1 - start))
        return None


def path_text(path: bytes | Path) -> str:
    """A path as it is shown and stored. Bytes that are not UTF-8 are spelled out, so paths stay distinct."""
    raw = path if isinstance(path, bytes) else os.fsencode(path.as_posix())
    return raw.decode(errors="backslashreplace")


def _start(
    folder: Path, arguments: tuple[str, ...], errors: int, settings: Mapping[str, str] = _NONE
) -> "subprocess.Popen[bytes]":
    environment = {name: value for name, value in os.environ.items() if name not in _INHERITED_LOCATIONS}
    if getattr(sys, "frozen", False):  # git must load its own libraries, not the bundle's
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        return subprocess.Popen(
            ["git", "-C", folder, *_SAFE_OPTIONS, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env={**environment, **_SAFE_ENVIRONMENT, **settings},
        )
    except FileNotFoundError:
        raise GitError("git was not found; install it and put it on PATH") from None


def _run(folder: Path, arguments: tuple[str, ...], given: bytes = b"", settings: Mapping[str, str] = _NONE) -> bytes:
    with _start(folder, arguments, subprocess.PIPE, settings) as process:
        output, errors = process.communicate(given)
    if process.returncode == 0:
        return output
    message = errors.decode(errors="replace").strip()
    if "not a git repository" in message:
        raise NotARepositoryError(f"{folder} is not in a git repository; give the path of one")
    if "dubious ownership" in message:
        remedy = message.splitlines()[-1].strip()
        raise GitError(f"git refuses {folder}, as another user owns it; if you trust it, run `{remedy}`")
    if "promisor" in message or "unable to read" in message:
        raise MissingObjectError
    raise GitError(f"git {arguments[0]} failed in {folder}: {message.splitlines()[0] if message else 'no reason'}")
