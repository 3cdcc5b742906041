"""Runs the gate against a commit or a baseline file, and writes baselines."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rehint.analysis.findings import Finding
from rehint.analysis.gate import Change, Rules, judge
from rehint.analysis.states import ClassState, earlier_selves, state_of
from rehint.errors import RehintError
from rehint.model.wnb import Scorer
from rehint.project.baseline import load_baseline, save_baseline
from rehint.project.blob_scan import scan_blobs
from rehint.project.files import project_of
from rehint.project.git import GitError, NotARepositoryError, Repository, path_text
from rehint.project.parallel import Effort
from rehint.project.scan import Request
from rehint.workspace.workspace import Survey, Workspace


@dataclass(frozen=True, slots=True)
class Verdict:
    survey: Survey
    changes: list[Change]
    reference: str  # what the classes were compared with


def gate_since(workspace: Workspace, paths: Sequence[Path], revision: str) -> Verdict:
    try:
        repositories = {project_of(path, workspace.project_at).require_repository() for path in paths}
    except NotARepositoryError:
        raise RehintError("--since needs a git repository; without one, use --baseline") from None
    if len(repositories) > 1:
        raise RehintError("--since works on one repository at a time; give paths in the same one")
    (repository,) = repositories
    base = _merge_base(repository, revision)
    changed = repository.paths_changed_since(base)
    files = [
        file
        for file in workspace.find(paths)
        if file.project.repository == repository and file.project.prefix + file.relative in changed
    ]
    survey = workspace.survey(files, use_history=False)
    blobs = {path: blob for path, blob in repository.java_files(base).items() if path in changed}
    design = any(scorer.model.needs_design_attributes for scorer in survey.scorers)
    before = states_at(repository, blobs, workspace.effort, design=design)
    return Verdict(survey, changes_since(survey, repository.root, before, None), f"{revision} ({base[:10]})")


def gate_baseline(workspace: Workspace, paths: Sequence[Path], file: Path) -> Verdict:
    baseline = load_baseline(file)
    survey = workspace.survey(workspace.find(paths), use_history=False)
    root = _baseline_root(workspace, paths)
    return Verdict(survey, changes_since(survey, root, baseline.classes, baseline.scorer), str(file))


def write_baseline(workspace: Workspace, paths: Sequence[Path], file: Path) -> Verdict:
    """What it held for files outside `paths` is kept."""
    survey = workspace.survey(workspace.find(paths), use_history=False)
    root = _baseline_root(workspace, paths)
    states = [_state(root, finding) for finding in survey.findings if finding.java_class.members]
    given = [Path(os.path.realpath(path)) for path in paths]
    if root not in given and file.is_file() and file.stat().st_size:
        states += [s for s in load_baseline(file).classes if not any(map((root / s.path).is_relative_to, given))]
    save_baseline(file, states, survey.scorers[0].model.code if len(survey.scorers) == 1 else None)
    return Verdict(survey, [], str(file))


def states_at(repository: Repository, blobs: dict[str, str], effort: Effort, *, design: bool) -> list[ClassState]:
    measures = scan_blobs(
        repository, {path: Request(blob, path, False, design) for path, blob in blobs.items()}, effort
    )
    return [state_of(path, java_class) for path, measure in measures.items() for java_class in measure.classes]


def changes_since(survey: Survey, root: Path, before: Sequence[ClassState], scorer: Scorer | None) -> list[Change]:
    measured = {_relative(root, location) for location in survey.files}
    # A class that still lies in a file that was not looked at has not moved: its twin is a copy.
    gone = {path for path in {state.path for state in before} - measured if not os.path.exists(root / path)}
    movable = [state for state in before if state.path in measured or state.path in gone]
    selves = earlier_selves(movable, [_state(root, finding) for finding in survey.findings])
    half_read = {location for location, _ in survey.problems}
    changes = []
    for finding, earlier in zip(survey.findings, selves, strict=True):
        settings = survey.files[finding.location].project.settings
        change = judge(finding, earlier, Rules(settings.sensitivity, settings.worse_percent, scorer))
        if change and not (change.kind == "improved" and finding.location in half_read):
            changes.append(change)
    return changes


def _state(root: Path, finding: Finding) -> ClassState:
    return state_of(_relative(root, finding.location), finding.java_class)


def _relative(root: Path, location: str) -> str:
    return path_text(Path(os.path.relpath(location, root)))


def _baseline_root(workspace: Workspace, paths: Sequence[Path]) -> Path:
    return Path(os.path.commonpath([project_of(path, workspace.project_at).root for path in paths]))


def _merge_base(repository: Repository, revision: str) -> str:
    commit = repository.commit_named(revision)
    branch = revision.removeprefix("origin/")
    if commit is None:
        unshallow = "--unshallow " if repository.is_shallow else ""
        raise RehintError(
            f"{revision!r} is not a commit in this clone; check the name, or for a branch run "
            f"`git fetch {unshallow}origin {branch}:refs/remotes/origin/{branch}` and give origin/{branch}"
        )
    try:
        return repository.run("merge-base", commit, "HEAD").decode().strip()
    except GitError:
        if repository.is_shallow:
            raise RehintError(
                f"this shallow clone lacks the merge base of HEAD and {revision}; run `git fetch --unshallow origin` "
                "(on GitHub Actions set `fetch-depth: 0`, on GitLab `GIT_DEPTH: 0`)"
            ) from None
        raise RehintError(f"HEAD and {revision} share no history; give the branch that this one started from") from None
