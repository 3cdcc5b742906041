"""Runs the gate against a commit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rehint.errors import RehintError
from rehint.git.program import GitError, NotARepositoryError
from rehint.git.repository import Repository
from rehint.hints.states import ClassState, state_of
from rehint.history.commits import tip_of
from rehint.project.blob_scan import scan_blobs
from rehint.project.files import SourceFile, project_of
from rehint.project.locations import real_path
from rehint.project.root import find_root
from rehint.project.scan import Request
from rehint.project.scope import reason_from_path
from rehint.workspace.gating import NOT_IN_GIT, OTHER_REPOSITORY, Verdict, cause_of_absence, changes_since, relative_to
from rehint.workspace.hook import revision_for_hook
from rehint.workspace.workspace import Workspace

_BRANCH_NAME = re.compile(r"(?![0-9a-f]{7,}$)\w(?:[\w/-]|\.(?!\.))*")


@dataclass(slots=True)
class _Difference:
    """Between a commit and the working copy."""

    touched: list[SourceFile] = field(default_factory=list)
    before: list[ClassState] = field(default_factory=list)
    unchecked: list[tuple[str, str]] = field(default_factory=list)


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
    comparison = _Comparison(workspace, repository, paths)
    verdict = comparison.verdict(base, reference)
    if merging := repository.commit_named("MERGE_HEAD"):  # what comes with a merge is not this change's debt
        beyond = {(c.finding.location, c.member.line) for c in comparison.verdict(merging, "").changes if c.fails}
        verdict.changes[:] = [
            c for c in verdict.changes if not c.fails or (c.finding.location, c.member.line) in beyond
        ]
    return verdict


class _Comparison:
    def __init__(self, workspace: Workspace, repository: Repository, paths: Sequence[Path]) -> None:
        self._workspace = workspace
        self._top = repository
        self._given = [real_path(path) for path in paths]
        self._files: dict[Path, list[SourceFile]] = {}  # by the root of their repository
        self._repositories = {repository.root: repository}
        for file in workspace.find(paths):
            home = file.project.repository
            if isinstance(home, Repository):
                self._repositories[home.root] = home
            self._files.setdefault(home.root if isinstance(home, Repository) else file.project.root, []).append(file)

    def verdict(self, commit: str, reference: str) -> Verdict:
        difference = _Difference()
        compared = set(self._compare(self._top, commit, difference))
        difference.unchecked += (
            (str(root), OTHER_REPOSITORY)
            for root, files in self._files.items()
            if root not in compared and not all(file.skipped for file in files)
        )
        survey = self._workspace.glance(difference.touched, use_history=False)
        changes = changes_since(survey, self._top.root, difference.before, self._workspace)
        return Verdict(survey, changes, reference, sorted(difference.unchecked), self._top.root)

    def _compare(self, repository: Repository, commit: str, difference: _Difference) -> Iterator[Path]:
        """Yields the roots of the repositories that it could compare: this one, and its submodules."""
        yield repository.root
        changed, blobs = repository.paths_changed_since(commit), repository.java_files(commit)
        absent = {path for path in repository.paths_left_out() if path in changed}
        touched = []
        for file in self._files.get(repository.root, ()):
            if file.path_in_git in changed:
                touched.append(file)
            elif not file.skipped and file.project.includes(file.relative) and file.path_in_git not in blobs:
                difference.unchecked.append((file.location, NOT_IN_GIT))
        difference.touched += touched
        difference.before += self._states(repository, {p: blobs[p] for p in (changed - absent) & blobs.keys()}, touched)
        earlier, later = repository.submodules(commit), repository.submodules(None)
        for path, pinned in later.items():
            inner = self._repositories.get(repository.root / path)
            if inner and path in earlier and inner.commit_named(earlier[path]):
                yield from self._compare(inner, earlier[path], difference)
            elif pinned != earlier.get(path) and not (repository.root / path / ".git").exists():
                absent.add(path)
        locations = ((repository.root / path, path) for path in absent if not reason_from_path(path))
        difference.unchecked += (
            (str(location), cause_of_absence(path))
            for location, path in locations
            if any(map(location.is_relative_to, self._given))
        )

    def _states(self, repository: Repository, blobs: dict[str, str], touched: list[SourceFile]) -> Iterator[ClassState]:
        """Of production code only: a test that was deleted excuses nothing."""
        on_disk = {file.path_in_git: file for file in touched}
        requests, locations = {}, {}
        for path, blob in blobs.items():
            if file := on_disk.get(path):
                locations[path], project, relative = file.location, file.project, file.relative
            else:
                location = repository.root / path
                project = self._workspace.project_at(find_root(location.parent, repository.root))
                locations[path], relative = str(location), project.relative(location)
            design = self._workspace.scorer(project).model.needs_design_attributes
            requests[path] = Request(blob, relative, not (file or project.includes(relative)), design)
        for path, measure in scan_blobs(repository, requests, self._workspace.effort).items():
            yield from (state_of(relative_to(self._top.root, locations[path]), own) for own in measure.classes)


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
