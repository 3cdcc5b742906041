"""Runs the gate against a baseline file, and writes baselines."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from rehint.errors import RehintError
from rehint.git.repository import Repository
from rehint.hints.states import state_of
from rehint.project.baseline import Baseline, load_baseline, save_baseline
from rehint.project.files import project_of
from rehint.project.limits import TOO_LARGE
from rehint.project.locations import real_path
from rehint.project.outputs import has_content
from rehint.project.root import find_root
from rehint.project.scope import reason_from_path
from rehint.workspace.gating import Verdict, cause_of_absence, changes_since, relative_to
from rehint.workspace.workspace import Survey, Workspace


def gate_baseline(workspace: Workspace, paths: Sequence[Path], file: Path) -> Verdict:
    baseline = load_baseline(file)
    survey = workspace.glance(workspace.find(paths), use_history=False)
    root = baseline.root(_common_root(workspace, paths))
    absent = sorted(set(_left_out(workspace, paths)))
    # What is only missing from this checkout has not moved, and so excuses no copy.
    elsewhere = {relative_to(root, location) for location, _ in absent}
    before = [state for state in baseline.classes if not _lies_in(state.path, elsewhere)]
    repository = workspace.project_at(root).repository
    top = repository.root if isinstance(repository, Repository) else None
    return Verdict(survey, changes_since(survey, root, before, workspace), str(file), absent, top)


def _lies_in(path: str, places: set[str]) -> bool:
    return bool(places) and any(place.as_posix() in places for place in (Path(path), *Path(path).parents))


def _left_out(workspace: Workspace, paths: Sequence[Path]) -> Iterator[tuple[str, str]]:
    for given in paths:
        repository = project_of(given, workspace.project_at).repository
        if isinstance(repository, Repository):
            inside, submodules = real_path(given), repository.submodules(None)
            for path in repository.paths_left_out():
                is_code = path in submodules or (path.endswith(".java") and not reason_from_path(path))
                if is_code and (repository.root / path).is_relative_to(inside):
                    yield str(repository.root / path), cause_of_absence(path)


def write_baseline(workspace: Workspace, paths: Sequence[Path], file: Path) -> Verdict:
    """What it held for the files that this run did not read in full is kept."""
    if file.suffix == ".java":
        raise RehintError(f"{file} is Java source; give --write-baseline a file of its own, such as baseline.json")
    earlier = load_baseline(file) if has_content(file) else None
    survey = workspace.glance(workspace.find(paths), use_history=False)
    root, kept = _common_root(workspace, paths), []
    if earlier:
        root = earlier.root(root)
        _require_same_tree(workspace, earlier, file, root)
        unread = _unread(workspace, survey, paths, root, {state.path for state in earlier.classes})
        kept = [state for state in earlier.classes if state.path in unread]
    recorded = {(state.path, state.name) for state in kept}
    states = [state_of(relative_to(root, f.location), f.java_class) for f in survey.findings if f.java_class.members]
    states = [state for state in states if (state.path, state.name) not in recorded]
    save_baseline(file, states + kept)
    return Verdict(survey, [], str(file))


def _require_same_tree(workspace: Workspace, baseline: Baseline, file: Path, root: Path) -> None:
    """Outside git, paths start at the folder that was given, so those of another folder would look deleted."""
    if real_path(file).is_relative_to(root) or isinstance(workspace.project_at(root).repository, Repository):
        return
    if baseline.classes and not any(os.path.exists(root / state.path) for state in baseline.classes):
        raise RehintError(
            f"{file} is the baseline of another folder than {root}, so it was left alone; "
            "give another name, or delete it and give every folder at once"
        )


def _unread(workspace: Workspace, survey: Survey, paths: Sequence[Path], root: Path, recorded: set[str]) -> set[str]:
    """Those of `recorded` whose classes are unknown now. A deleted or excluded file has none."""
    given = [real_path(path) for path in paths]
    failed = {Path(location) for location, _ in survey.problems}
    failed |= {Path(location) for location, reason in survey.skipped if reason == TOO_LARGE}
    seen = {relative_to(root, location) for location in (*survey.files, *dict(survey.skipped))}

    def is_unread(relative: str) -> bool:
        file = root / relative
        if not any(map(file.is_relative_to, given)) or not failed.isdisjoint((file, *file.parents)):
            return True
        if relative in seen:
            return False
        project = workspace.project_at(find_root(file.parent, root))
        return project.may_be_left_out(project.relative(file))

    return set(filter(is_unread, recorded))


def _common_root(workspace: Workspace, paths: Sequence[Path]) -> Path:
    projects = [project_of(path, workspace.project_at) for path in paths]
    return Path(
        os.path.commonpath([p.repository.root if isinstance(p.repository, Repository) else p.root for p in projects])
    )
