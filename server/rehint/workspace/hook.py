"""Chooses what the pre-commit hook compares with. It also runs where nothing is being committed, as in CI."""

import os
from collections.abc import Iterator

from rehint.errors import RehintError
from rehint.git.program import GitError
from rehint.git.repository import Repository

_DEFAULT_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


def revision_for_hook(repository: Repository) -> str | None:
    """None if all the code is new."""
    if start_of_range := os.environ.get("PRE_COMMIT_FROM_REF"):
        return start_of_range
    head = repository.commit_named("HEAD")
    if head is None:
        return None
    if repository.has_uncommitted_java():
        return "HEAD"
    target = next(filter(repository.commit_named, _targets()), None)
    if target and not _has_all_of(repository, target, head):
        return target
    if repository.commit_named("HEAD~1"):
        return "HEAD~1"
    if repository.is_shallow:
        raise RehintError(
            "nothing is uncommitted, and this shallow clone has no earlier commit to compare with; "
            "run `git fetch --unshallow` (on GitHub Actions set `fetch-depth: 0`, on GitLab `GIT_DEPTH: 0`), "
            "or give the hook --baseline FILE"
        )
    return None


def _targets() -> Iterator[str]:
    """Where this work is going, the surest sign first."""
    if branch := os.environ.get("GITHUB_BASE_REF"):
        yield f"origin/{branch}"
    for name in ("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_DIFF_BASE_SHA"):
        if commit := os.environ.get(name):
            yield commit
    yield from _DEFAULT_BRANCHES


def _has_all_of(repository: Repository, target: str, head: str) -> bool:
    try:
        repository.run("merge-base", "--is-ancestor", "--end-of-options", head, target)
    except GitError:
        return False
    return True
