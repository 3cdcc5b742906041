"""What rehint asks of a git repository."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from rehint.git.program import GitError, MissingObjectError, run_git, start_git

JAVA_FILES = ("--", "*.java")
REGULAR_FILE_MODES = (b"100644", b"100755")  # not symlinks or submodules
_SUBMODULE_MODE = "160000"


@dataclass(frozen=True, slots=True)
class Repository:
    root: Path  # the top of the working copy, or the git directory of a bare repository
    git_directory: Path
    is_bare: bool
    is_shallow: bool

    @staticmethod
    def containing(folder: Path) -> "Repository":
        questions = ("--is-bare-repository", "--is-shallow-repository", "--absolute-git-dir", "--show-cdup")
        answer = os.fsdecode(run_git(folder, ("rev-parse", *questions)))
        bare, shallow, git_directory, *up = answer.removesuffix("\n").split("\n")
        root = (folder / up[0]).resolve() if up and bare != "true" else Path(git_directory)
        return Repository(root, Path(git_directory), bare == "true", shallow == "true")

    def run(self, *arguments: str, given: bytes = b"") -> bytes:
        return run_git(self.root, arguments, given)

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

    def empty_tree(self) -> str:
        return self.run("hash-object", "-t", "tree", "--stdin").decode().strip()

    def switches(self, *names: str) -> list[bool]:
        """The values of boolean settings, whose names are in lower case."""
        try:
            listed = self.run("config", "--type=bool", "--get-regexp", f"^({'|'.join(names)})$")
        except GitError:  # none is set
            listed = b""
        values = dict(line.split() for line in listed.decode().splitlines())
        return [values.get(name) == "true" for name in names]

    def listed_files(self, *options: str) -> list[str]:
        return _paths(self.run("ls-files", "-z", *options))

    def paths_left_out(self) -> list[str]:
        """What is tracked but not checked out: files outside a sparse checkout, and submodules never fetched."""
        entries = (entry.split("\t", 1) for entry in self.listed_files("-t", "--stage"))
        return [
            path
            for state, path in entries
            if state.startswith("S") or (state[2:].startswith(_SUBMODULE_MODE) and not self._has_submodule(path))
        ]

    def submodules(self, commit: str | None) -> dict[str, str]:
        """The commit that each is pinned to, by its path; as a commit has them, or else as the index does."""
        listing = _paths(self.run("ls-tree", "-r", "-z", commit)) if commit else self.listed_files("--stage")
        entries = (entry.split("\t", 1) for entry in listing if entry.startswith(_SUBMODULE_MODE))
        return {path: state.split()[2 if commit else 1] for state, path in entries}

    def _has_submodule(self, path: str) -> bool:
        return os.path.lexists(self.root / path / ".git")

    def paths_changed_since(self, commit: str) -> set[str]:
        """The Java files in the working copy that may differ from a commit's, untracked ones included."""
        changed = self._compare_working_copy("diff-index", "--name-only", commit)
        return {*changed, *self.listed_files("--others", "--exclude-standard", *JAVA_FILES)}

    def has_uncommitted_java(self) -> bool:
        """In tracked files. One that was only touched does not count."""
        return bool(self._compare_working_copy("status", "--porcelain", "--untracked-files=no"))

    def _compare_working_copy(self, command: str, *arguments: str) -> list[str]:
        # To compare a file that was just touched, git would run the repository's own filters on it.
        names = self.run("config", "-z", "--name-only", "--list").split(b"\0")
        filters = [os.fsdecode(name) for name in names if name.startswith(b"filter.")]
        comparison = (command, "-z", "--no-renames", "--ignore-submodules", *arguments, *JAVA_FILES)
        return _paths(run_git(self.root, comparison, blanked=filters))

    @contextmanager
    def blobs(self) -> Iterator["BlobReader"]:
        with start_git(self.root, ("cat-file", "--batch"), subprocess.DEVNULL) as process:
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


def _paths(listing: bytes) -> list[str]:
    return list(map(path_text, listing.split(b"\0")[:-1]))
