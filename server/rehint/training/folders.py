"""Source folders, one for each release, as versions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from rehint.errors import RehintError
from rehint.git.repository import path_text
from rehint.history.commits import YEAR, FileChange
from rehint.history.methods import FileVersion
from rehint.history.restructurings import FileVersions, find_restructurings
from rehint.metrics.records import FileMeasure
from rehint.model.choices import PAPER_LABEL, RESTRUCTURING_LABEL
from rehint.project.files import find_files
from rehint.project.root import Project
from rehint.project.scan import scan, source_text
from rehint.training.measured import measured_version
from rehint.training.versions import (
    PAPER_LABEL_COLUMNS,
    Recipe,
    Restructured,
    Series,
    label_by_events,
    label_by_falling_metrics,
)

_Release = dict[str, tuple[str, FileMeasure]]  # each file's location and measure, by its path in the folder


def folder_series(folders: Sequence[Path], recipe: Recipe) -> Series:
    releases = [_read(folder, recipe) for folder in folders]
    versions = [
        measured_version(
            folder.name, index * YEAR, {path: own[1] for path, own in release.items()}, recipe.needs_design
        )
        for index, (folder, release) in enumerate(zip(folders, releases, strict=True))
    ]
    for version, (old, new) in zip(versions, pairwise(releases), strict=False):
        later = _later_paths(old, new)
        version.next_keys = {(path, name): (later[path], name) for path, name in version.keys if path in later}
        if recipe.label != PAPER_LABEL:
            restructured: Restructured = {}
            for event in find_restructurings(_changed_files(old, new, later)):
                restructured.setdefault((event.path, event.class_name), set()).update(event.mended)
            label_by_events(version, restructured)
    if recipe.label == PAPER_LABEL:
        label_by_falling_metrics(versions, PAPER_LABEL_COLUMNS, since_first=recipe.since_first)
    return Series(folders[0].resolve().name, versions, recipe.label or RESTRUCTURING_LABEL)


def _read(folder: Path, recipe: Recipe) -> _Release:
    # Each folder is a project of its own, whatever lies around it.
    top = folder.resolve()
    files = find_files([top], lambda root: Project(root if root.is_relative_to(top) else top))
    readings = scan(files, recipe.effort, production_only=True, design=recipe.needs_design, groups_from=0)
    release = {
        path_text(Path(file.location).relative_to(top)): (file.location, reading.measure)
        for file, reading in zip(files, readings, strict=True)
        if reading.measure.classes
    }
    if not release:
        raise RehintError(f"{folder} holds no Java production code; give source folders, oldest first")
    return release


def _later_paths(old: _Release, new: _Release) -> dict[str, str]:
    """A file is found again at its path or, if only one left and one came under that name, by its name."""

    def unique_names(paths: set[str]) -> dict[str, str]:
        counts = Counter(Path(path).name for path in paths)
        return {Path(path).name: path for path in paths if counts[Path(path).name] == 1}

    left, came = unique_names(old.keys() - new.keys()), unique_names(new.keys() - old.keys())
    return {path: path for path in old if path in new} | {left[name]: came[name] for name in left if name in came}


def _changed_files(old: _Release, new: _Release, later: dict[str, str]) -> Iterator[FileVersions]:
    earlier = {new_path: old_path for old_path, new_path in later.items()}
    for path, (location, _) in new.items():
        old_path = earlier.get(path)
        old_location = old[old_path][0] if old_path else None
        texts = source_text(old_location) if old_location else "", source_text(location)
        if texts[0] != texts[1]:
            before, after = (FileVersion(text, Path(path).name).classes for text in texts)
            if before is not None and after is not None:
                yield FileVersions(FileChange(old_path, path, old_location, location), before, after)
