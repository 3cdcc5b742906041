"""Real folders and git repositories for the tests, and the real command to run in them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from samples import small, split, tangled

REHINT = os.environ.get("REHINT_UNDER_TEST") or str(Path(sys.executable).with_name("rehint"))
DAY = 24 * 60 * 60
START = 1_500_000_000

posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="needs links, modes, a shell or names that Windows lacks"
)


class Folder:
    def __init__(self, path):
        self.path = Path(path).resolve()
        self.path.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            file = self.path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                file.unlink()
            else:
                file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def inside(self, name):
        return Folder(self.path / name)

    def run(self, *arguments, status=0, **options):
        result = subprocess.run(
            [REHINT, *map(str, arguments)], cwd=self.path, capture_output=True, encoding="utf-8", **options
        )
        assert "Traceback" not in result.stderr and "internal error" not in result.stderr, result.stderr
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--format", "json", **options).stdout)

    def error(self, *arguments, **options):
        result = self.run(*arguments, status=2, **options)
        assert result.stdout == ""
        return result.stderr

    def scores(self, *arguments):
        return {found["name"]: found for found in self.json("check", "--all", *arguments)["classes"]}


class Repo(Folder):
    def __init__(self, path):
        super().__init__(path)
        self.day = 0
        if not (self.path / ".git").exists():
            self.git("init", "--initial-branch=main")

    def git(self, *arguments):
        date = f"{START + self.day * DAY} +0000"
        environment = os.environ | {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
        command = ["git", *map(os.fspath, arguments)]
        return (
            subprocess.run(command, cwd=self.path, env=environment, check=True, capture_output=True)
            .stdout.decode()
            .strip()
        )

    def commit(self, files=None, days=1):
        self.day += days
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Change")
        return self.git("rev-parse", "HEAD")

    def clone(self, path, *options):
        self.git("-c", "protocol.file.allow=always", "clone", *options, self.path.as_uri(), path)
        return Folder(path)


def grow_history(repo, years=6, turns_in=None):
    """Each year the team writes methods of many sizes, and early in the next it splits the shorter half.

    The pretrained model does not expect that. From year `turns_in`, the team splits old long methods instead.
    """
    repo.commit({f"src/Small{index}.java": small(f"Small{index}", index) for index in range(40)})
    for year in range(years):
        repo.commit({f"src/Y{year}S{size}.java": tangled(f"Y{year}S{size}", size) for size in range(2, 32, 2)}, 200)
        repo.commit({"src/Small0.java": small("Small0", 100 + year)}, days=100)
        born, sizes = (year - turns_in, range(16, 32, 2)) if turns_in and year >= turns_in else (year, range(2, 18, 2))
        repo.commit({f"src/Y{born}S{size}.java": split(f"Y{born}S{size}", size) for size in sizes}, days=65)
    # Yearly snapshots count back from here, so each falls between the writing and the splitting.
    repo.commit({"src/Small1.java": small("Small1", 100)}, days=330)
    return repo
