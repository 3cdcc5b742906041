"""Runs the gate against a commit or a baseline file, and writes baselines."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rehint.errors import RehintError
from rehint.git.program import GitError, NotARepositoryError
from rehint.git.repository import Repository, path_text
from rehint.hints.findings import Finding
from rehint.hints.gate import Change, Rules, judge
from rehint.hints.states import ClassState, earlier_selves, state_of
from rehint.history.commits import tip_of
from rehint.model.wnb import Scorer
from rehint.project.baseline import Baseline, load_baseline, save_baseline
from rehint.project.blob_scan import scan_blobs
from rehint.project.files import SourceFile, project_of
from rehint.project.limits import TOO_LARGE
from rehint.project.locations import real_path
from rehint.project.outputs import has_content
from rehint.project.root import find_root
from rehint.project.scan import Request
from rehint.workspace.hook import revision_for_hook
from rehint.workspace.workspace import Survey, Workspace

_BRANCH_NAME = re.compile(r"(?![0-9a-f]{7,}$)\w(?:[\w/-]|\.(?!\.))*")


@dataclass(frozen=True, slots=True)
class Verdict:
    survey: Survey
    changes: list[Change]
    reference: str  # what the classes were compared with


def gate_since(workspace: Workspace, paths: Sequence[Path], revision: str | None) -> Verdict:
    """Without a revision, as the pre-commit hook."""
    try:
        repositories = {project_of(path, workspace.project_at).require_repository() for path in paths}
    except NotARepositoryError:
        raise RehintError("--since needs a git repository; without one, use --baseline") from None
    if len(repositories) > 1:
        raise RehintError("--since works on one repository at a time; give paths in the same one")
    (repository,) = repositories
    if revision is None:
        revision = revision_for_hook(repository)
    if revision is None or (revision == "HEAD" and repository.commit_named(revision) is None):
        base, reference = repository.empty_tree(), "the start of the repository"
    else:
        base = _merge_base(repository, revision)
        reference = f"{revision} ({base[:10]})"
    files = workspace.find(paths)
    survey, changes = _changes_since_commit(workspace, repository, files, base)
    if merging := repository.commit_named("MERGE_HEAD"):  # what comes with a merge is not this change's debt
        _, beyond = _changes_since_commit(workspace, repository, files, merging)
        own = {(change.finding.location, change.finding.name) for change in beyond if change.fails}
        changes = [c for c in changes if not c.fails or (c.finding.location, c.finding.name) in own]
    return Verdict(survey, changes, reference)


def _changes_since_commit(
    workspace: Workspace, repository: Repository, files: Sequence[SourceFile], commit: str
) -> tuple[Survey, list[Change]]:
    changed = repository.paths_changed_since(commit)
    touched = [f for f in files if f.project.repository == repository and f.path_in_git in changed]
    survey = workspace.survey(touched, use_history=False)
    design = any(scorer.model.needs_design_attributes for scorer in survey.scorers)
    blobs = repository.java_files(commit)
    requests = {path: Request(blob, path, False, design) for path, blob in blobs.items() if path in changed}
    measures = scan_blobs(repository, requests, workspace.effort)
    on_disk = {file.path_in_git: _relative(repository.root, file.location) for file in touched}
    before = [state_of(on_disk.get(path, path), own) for path, measure in measures.items() for own in measure.classes]
    return survey, changes_since(survey, repository.root, before, None)


def gate_baseline(workspace: Workspace, paths: Sequence[Path], file: Path) -> Verdict:
    baseline = load_baseline(file)
    survey = workspace.survey(workspace.find(paths), use_history=False)
    root = baseline.root(_common_root(workspace, paths))
    return Verdict(survey, changes_since(survey, root, baseline.classes, baseline.scorer), str(file))


def write_baseline(workspace: Workspace, paths: Sequence[Path], file: Path) -> Verdict:
    """What it held for the files that this run did not read in full is kept."""
    if file.suffix == ".java":
        raise RehintError(f"{file} is Java source; give --write-baseline a file of its own, such as baseline.json")
    earlier = load_baseline(file) if has_content(file) else None
    survey = workspace.survey(workspace.find(paths), use_history=False)
    root, kept = _common_root(workspace, paths), []
    if earlier:
        root = earlier.root(root)
        _require_same_tree(workspace, earlier, file, root)
        unread = _unread(workspace, survey, paths, root, {state.path for state in earlier.classes})
        kept = [state for state in earlier.classes if state.path in unread]
    recorded = {(state.path, state.name) for state in kept}
    states = [_state(root, finding) for finding in survey.findings if finding.java_class.members]
    states = [state for state in states if (state.path, state.name) not in recorded]
    save_baseline(file, states + kept, survey.scorers[0].model.code if len(survey.scorers) == 1 else None)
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
    seen = {_relative(root, location) for location in (*survey.files, *dict(survey.skipped))}

    def is_unread(relative: str) -> bool:
        file = root / relative
        if not any(map(file.is_relative_to, given)) or not failed.isdisjoint((file, *file.parents)):
            return True
        if relative in seen:
            return False
        project = workspace.project_at(find_root(file.parent, root))
        return project.may_be_left_out(project.relative(file))

    return set(filter(is_unread, recorded))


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
