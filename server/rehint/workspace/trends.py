"""How the cognitive complexity of classes went, at half-yearly points of their history."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from rehint.git.program import GitError
from rehint.hints.findings import Finding
from rehint.history.commits import YEAR, first_parent_line, tip_of
from rehint.project.blob_scan import scan_blobs
from rehint.project.files import SourceFile
from rehint.project.parallel import Effort
from rehint.project.root import Project
from rehint.project.scan import Request
from rehint.workspace.workspace import Survey

_POINTS = 10
_STEP = YEAR // 2

Trend = list[tuple[str, float]]  # dates, oldest first


def trends(survey: Survey, findings: Sequence[Finding], effort: Effort) -> list[Trend]:
    """One for each finding. It is empty where there is no history."""
    found: dict[int, Trend] = {id(finding): [] for finding in findings}
    for project in {survey.files[finding.location].project for finding in findings}:
        own = [(survey.files[f.location], f) for f in findings if survey.files[f.location].project is project]
        try:
            if project.settings.history:
                found |= _trends_in(project, own, effort)
        except GitError:
            continue
    return list(found.values())


def _trends_in(project: Project, classes: list[tuple[SourceFile, Finding]], effort: Effort) -> dict[int, Trend]:
    repository = project.require_repository()
    line = first_parent_line(repository, tip_of(repository))
    dates = (line[-1].time - steps * _STEP for steps in range(_POINTS, -1, -1))
    commits = dict.fromkeys(next((c for c in reversed(line) if c.time <= date), line[0]) for date in dates)
    found: dict[int, Trend] = {id(finding): [] for _, finding in classes}
    for commit in commits:
        blobs = repository.java_files(commit.id)
        # A file that has moved since is found by its name, if no other has that.
        names = Counter(PurePosixPath(path).name for path in blobs)
        by_name = {name: blob for path, blob in blobs.items() if names[name := PurePosixPath(path).name] == 1}
        requests = {
            file.location: Request(blob, file.relative, False, False)
            for file, _ in classes
            if (blob := blobs.get(file.path_in_git) or by_name.get(PurePosixPath(file.relative).name))
        }
        measures = scan_blobs(repository, requests, effort)
        sizes = {
            (at, old.name): old.metrics["cognitive"] for at, measure in measures.items() for old in measure.classes
        }
        for _, finding in classes:
            if (size := sizes.get((finding.location, finding.name))) is not None:
                found[id(finding)].append((commit.date, size))
    return found
