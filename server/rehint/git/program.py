"""Starts git so that it only reads, runs nothing that a repository names, and never uses the network."""

import logging
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from rehint.errors import RehintError

# An older git would ignore GIT_CONFIG_COUNT, and so run a repository's filters.
OLDEST_GIT = (2, 31)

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

_log = logging.getLogger(__name__)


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


def start_git(
    folder: Path, arguments: Sequence[str], errors: int, blanked: Sequence[str] = ()
) -> "subprocess.Popen[bytes]":
    """The settings named in `blanked` are empty for this run."""
    _log.debug("git %r in %r", " ".join(arguments), str(folder))
    return _start(_program(tuple(os.get_exec_path())), ["-C", str(folder), *_SAFE_OPTIONS, *arguments], errors, blanked)


def run_git(folder: Path, arguments: Sequence[str], given: bytes = b"", blanked: Sequence[str] = ()) -> bytes:
    with start_git(folder, arguments, subprocess.PIPE, blanked) as process:
        output, errors = process.communicate(given)
    if process.returncode == 0:
        return output
    message = errors.decode(errors="replace").strip()
    _log.debug("git exited with %d: %r", process.returncode, message)
    if "not a git repository" in message:
        raise NotARepositoryError(f"{folder} is not in a git repository; give the path of one")
    if "dubious ownership" in message:
        remedy = message.splitlines()[-1].strip()
        raise GitError(f"git refuses {folder}, as another user owns it; if you trust it, run `{remedy}`")
    if "promisor" in message or "unable to read" in message:
        raise MissingObjectError
    raise GitError(f"git {arguments[0]} failed in {folder}: {message.splitlines()[0] if message else 'no reason'}")


@cache
def _program(search_path: tuple[str, ...]) -> str:
    """Given a bare name, Windows looks in the working directory first, and so does `shutil.which` there."""
    name = "git.exe" if sys.platform == "win32" else "git"
    places = (os.path.join(folder.strip('"'), name) for folder in search_path)
    program = next((at for at in places if os.path.isabs(at) and os.path.isfile(at) and os.access(at, os.X_OK)), None)
    if program is None:
        raise GitError("git was not found; install it and put it on PATH")
    with _start(program, ["--version"], subprocess.STDOUT, ()) as process:
        answer = process.communicate()[0].decode(errors="replace").strip()
    version = re.search(r"git version (\d+)\.(\d+)\S*", answer)
    if version is None:
        raise GitError(f"{program} does not work ({answer or 'it names no version'}); install git again")
    if (int(version[1]), int(version[2])) < OLDEST_GIT:
        raise GitError(f"{program} is {version[0]}, and rehint needs {OLDEST_GIT[0]}.{OLDEST_GIT[1]}; upgrade git")
    return program


def _start(program: str, arguments: Sequence[str], errors: int, blanked: Sequence[str]) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=_environment(blanked),
        )
    except OSError as error:
        raise GitError(f"{program} could not be started ({error.strerror}); install git again") from None


def _environment(blanked: Sequence[str]) -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if name not in _INHERITED_LOCATIONS}
    if getattr(sys, "frozen", False):  # git must load its own libraries, not the bundle's
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    # They follow the user's own, whose count git has accepted by now.
    for name in blanked:
        index = int(environment.get("GIT_CONFIG_COUNT") or 0)
        environment |= {
            f"GIT_CONFIG_KEY_{index}": name,
            f"GIT_CONFIG_VALUE_{index}": "",
            "GIT_CONFIG_COUNT": str(index + 1),
        }
    return environment | _SAFE_ENVIRONMENT
