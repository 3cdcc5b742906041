"""All that a report tells of a file or folder."""

from dataclasses import dataclass
from pathlib import Path

from rehint.git.program import GitError
from rehint.history.commits import Commit, first_parent_line, tip_of
from rehint.project.locations import real_path
from rehint.project.root import Project
from rehint.workspace.priorities import Priority, priorities
from rehint.workspace.trends import Trends, trends
from rehint.workspace.workspace import Survey, Workspace


@dataclass(frozen=True, slots=True)
class Overview:
    root: Path  # paths are told from here
    survey: Survey
    trends: Trends
    priorities: list[Priority]
    commit: Commit | None
    has_uncommitted_changes: bool


def overview_of(workspace: Workspace, path: Path, most_plans: int) -> Overview:
    survey, scope = workspace.survey(workspace.find([path]), everything=True), real_path(path)
    outermost = min((scorer.project for scorer in survey.scorers), key=lambda p: len(p.root.parts), default=None)
    return Overview(
        scope if scope.is_dir() else scope.parent,
        survey,
        trends(survey, scope, workspace.effort),
        priorities(survey, most_plans, workspace.effort),
        *_checkout(outermost),
    )


def _checkout(project: Project | None) -> tuple[Commit | None, bool]:
    if project is None:
        return None, False
    try:
        repository = project.require_repository()
        return first_parent_line(repository, tip_of(repository), "--max-count=1")[0], repository.has_uncommitted_java()
    except GitError:
        return None, False
