"""What the benchmarks share: the installed command, reference data, and the way they print."""

import csv
import gzip
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from rehint.git.repository import Repository
from rehint.history.commits import YEAR, whole_line
from rehint.history.mining import mine
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.parallel import Effort
from rehint.reports.tables import aligned
from rehint.training.snapshots import follow_year
from rehint.training.versions import Restructured

REHINT = (str(Path(sys.executable).with_name("rehint")),)
ORACLE = "tsantalis/RefactoringMiner"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path, resolve_path=True)


def rehint_json(folder: Path, *arguments: str) -> Any:
    command = [*REHINT, *arguments, "--format", "json"]
    result = subprocess.run(command, cwd=folder, capture_output=True)
    if result.returncode != 1:  # which is the gate's verdict
        result.check_returncode()
    return json.loads(result.stdout)


def pmd_command(tools: Path) -> list[str]:
    return ["env", f"JAVA_HOME={tools / 'lib/jvm'}", str(tools / "libexec/pmd/bin/pmd")]


def git(folder: Path, *arguments: str | Path, given: str | None = None) -> str:
    command = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.org", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True, input=given).stdout


def working_copy(clone: Path, folder: Path) -> Path:
    git(clone, "clone", "--shared", "--no-checkout", clone, folder)
    git(folder, "sparse-checkout", "set", "--no-cone", "*.java", ".gitignore")
    git(folder, "checkout")
    return folder


def snapshot_folder(clones: Path, name: str, commit: str, scratch: Path) -> Path:
    """Each project has one working copy, which is moved from commit to commit."""
    folder = scratch / name if (scratch / name).exists() else working_copy(clones / name, scratch / name)
    git(folder, "checkout", "--force", commit)
    return folder


def restructured_after(clone: Path, commit: str) -> Restructured:
    """In the twelve months that follow, by rehint's own miner."""
    repository = Repository.containing(clone)
    line = whole_line(repository, None)
    start = next(index for index, own in enumerate(line) if own.id == commit)
    year = [own for own in line[start + 1 :] if own.time <= line[start].time + YEAR]
    return follow_year(mine(repository, year, Effort()))[1]


def read_tsv(path: Path) -> list[dict[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def write_blobs(clone: Path, files: dict[Path, str]) -> None:
    with Repository.containing(clone).blobs() as blobs:
        for path, blob in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(blobs.read(blob, MAX_SOURCE_BYTES) or b"")


def print_table(rows: Sequence[Sequence[str]]) -> None:
    print("\n".join(aligned(rows)), end="\n\n", flush=True)
