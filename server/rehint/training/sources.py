"""Works out what kind of sources the user gave, and reads them."""

from collections.abc import Sequence
from pathlib import Path

from rehint.errors import RehintError
from rehint.project.root import is_git_directory, repository_project
from rehint.training.folders import folder_series
from rehint.training.grid import TABLE_SUFFIXES
from rehint.training.snapshots import history_series
from rehint.training.tables import table_series
from rehint.training.versions import Recipe, Series


def read_sources(sources: Sequence[Path], recipe: Recipe) -> list[Series]:
    """Each repository is a series of its own. Folders or tables together are one."""
    if missing := next((source for source in sources if not source.exists()), None):
        raise RehintError(f"{missing} does not exist; check the path")
    if len(sources) == 1 and (tables := _tables_in(sources[0])):
        sources = tables
    kinds = {_kind(source) for source in sources}
    if len(kinds) > 1:
        raise RehintError(f"cannot mix {' and '.join(sorted(kinds))}; give sources of one kind")
    if kinds == {"repositories"} or (kinds == {"source folders"} and len(sources) == 1):
        if recipe.label_column:
            raise RehintError("--label-column needs tables; leave it out")
        projects = {project.root: project for project in map(repository_project, sources)}
        return [history_series(project, recipe) for project in projects.values()]
    if recipe.until:
        raise RehintError("--until needs a git repository; leave it out, and give only the versions that count")
    return [table_series(sources, recipe) if kinds == {"tables"} else folder_series(sources, recipe)]


def _kind(source: Path) -> str:
    if not source.is_dir():
        return "tables"
    return "repositories" if (source / ".git").exists() or is_git_directory(source) else "source folders"


def _tables_in(folder: Path) -> list[Path]:
    """Those of a folder that `rehint mine --output` wrote, or one like it."""
    if _kind(folder) != "source folders":
        return []
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    return entries if all(entry.suffix.lower() in TABLE_SUFFIXES for entry in entries) else []
