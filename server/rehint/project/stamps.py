"""Tells cheaply whether anything that a project's scores rest on has changed."""

import os
from contextlib import suppress
from pathlib import Path

from rehint.git.repository import Repository
from rehint.project.root import MODEL_FILE, Project
from rehint.project.settings import SETTINGS_FILE

Stamp = tuple[int, int, int] | None


def stamp_of(path: Path | str) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def inputs_of(project: Project) -> list[Path]:
    """Its settings, model and baseline, and the files that move when HEAD does."""
    names = (SETTINGS_FILE, MODEL_FILE, project.settings.baseline, ".gitignore", ".git/HEAD")
    paths = [project.settings_file, *(project.root / name for name in names)]
    if isinstance(project.repository, Repository):
        own = project.repository.git_directory
        paths += [own / name for name in ("HEAD", "logs/HEAD", "packed-refs", "shallow", "reftable/tables.list")]
        with suppress(OSError):
            paths.append(own / os.fsdecode((own / "HEAD").read_bytes()).removeprefix("ref:").strip())
    return paths
