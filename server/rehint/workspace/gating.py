"""Runs the gate against a commit or a baseline file, and writes baselines."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rehint.errors import RehintError
from rehint.git.repository import GitError, NotARepositoryError, Repository, path_text
from rehint.hints.findings import Finding
from rehint.hints.gate import Change, Rules, judge
from rehint.hints.states import ClassState, earlier_selves, state_of
from rehint.history.commits import tip_of
from rehint.model.wnb import Scorer
from rehint.project.baseline import load_baseline, save_baseline
from rehint.project.blob_scan import scan_blobs
from rehint.project.files import SourceFile, project_of
from rehint.project.scan import Request
from rehint.workspace.workspace import Survey, Workspace

_BRANCH_NAME = re.compile(r"(?![0-9a-f]{7,}$)\w(?:[\w/-]|\.(?!\.))*")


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
    files = workspace.find(paths)
    survey, changes = _changes_since_commit(workspace, repository, files, base)
    if merging := repository.commit_named("MERGE_HEAD"):  # what comes with a merge is not this change's debt
        _, beyond = _changes_since_commit(workspace, repository, files, merging)
        own = {(change.finding.location, change.finding.name) for change in beyond if change.fails}
        changes = [c for c in changes if not c.fails or (c.finding.location, c.finding.name) in own]
    return Verdict(survey, changes, f"{revision} ({base[:10]})")


def _changes_since_commit(
    workspace: Workspace, repository: Repository, files: Sequence[SourceFile], commit: str
) -> tuple[Survey, list[Change]]:
    changed = repository.paths_changed_since(commit)
    touched = [f for f in files if f.project.repository == repository and f.project.prefix + f.relative in changed]
    survey = workspace.survey(touched, use_history=False)
    design = any(scorer.model.needs_design_attributes for scorer in survey.scorers)
    blobs = repository.java_files(commit)
    requests = {path: Request(blob, path, False, design) for path, blob in blobs.items() if path in changed}
    measures = scan_blobs(repository, requests, workspace.effort)
    before = [state_of(path, java_class) for path, measure in measures.items() for java_class in measure.classes]
    return survey, changes_since(survey, repository.root, before, None)


def gate_baseline(workspace: Workspace, paths: Sequence[Path], file: Path) -> Verdict:
    baseline = load_baseline(file)
    survey = workspace.survey(workspace.find(paths), use_history=False)
    root = baseline.root(_common_root(workspace, paths))
    return Verdict(survey, changes_since(survey, root, baseline.classes, baseline.scorer), str(file))


def write_baseline(workspace: Workspace, paths: Sequence[Path], file: Path) -> Verdict:
    """What it held for files outside `paths` is kept."""
    if file.suffix == ".java":
        raise RehintError(f"{file} is Java source; give --write-baseline a file of its own, such as baseline.json")
    survey = workspace.survey(workspace.find(paths), use_history=False)
    root, kept = _common_root(workspace, paths), []
    with suppress(RehintError):  # a missing or damaged baseline has nothing to keep
        earlier = load_baseline(file)
        root, given = earlier.root(root), [Path(os.path.realpath(path)) for path in paths]
        kept = [state for state in earlier.classes if not any(map((root / state.path).is_relative_to, given))]
    states = [_state(root, finding) for finding in survey.findings if finding.java_class.members]
    save_baseline(file, states + kept, survey.scorers[0].model.code if len(survey.scorers) == 1 else None)
    return Verdict(survey, [], str(file))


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
        if change and (change.fails or finding.location not in half_read):
            changes.append(change)
    return changes


def _state(root: Path, finding: Finding) -> ClassState:
    return state_of(_relative(root, finding.location), finding.java_class)


def _relative(root: Path, location: str) -> str:
    return path_text(Path(os.path.relpath(location, root)))


def _common_root(workspace: Workspace, paths: Sequence[Path]) -> Path:
    projects = [project_of(path, workspace.project_at) for path in paths]
    return Path(
        os.path.commonpath([p.repository.root if isinstance(p.repository, Repository) else p.root for p in projects])
    )


def _merge_base(repository: Repository, revision: str) -> str:
    head, commit = tip_of(repository), repository.commit_named(revision)
    deepen = "`git fetch --unshallow origin` (on GitHub Actions set `fetch-depth: 0`, on GitLab `GIT_DEPTH: 0`)"
    if commit is None:
        branch = revision.removeprefix("origin/")
        if _BRANCH_NAME.fullmatch(branch):
            fetch = f"git fetch {'--unshallow ' * repository.is_shallow}origin {branch}:refs/remotes/origin/{branch}"
            remedy = f"check the name, or run `{fetch}` and give origin/{branch}"
        else:
            remedy = f"check it, or run {deepen}" if repository.is_shallow else "give one branch, tag or commit"
        raise RehintError(f"{revision!r} is not a commit in this clone; {remedy}")
    try:
        return repository.run("merge-base", commit, head).decode().strip()
    except GitError:
        if repository.is_shallow:
            raise RehintError(f"this shallow clone lacks the merge base of HEAD and {revision}; run {deepen}") from None
        raise RehintError(f"HEAD and {revision} share no history; give the branch that this one started from") from None
