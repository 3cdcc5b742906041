"""A git history as yearly versions, counted back from its last commit."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rehint.history.activity import activity_at
from rehint.history.commits import YEAR, Commit, date_of, whole_line
from rehint.history.mining import MinedCommit, mine
from rehint.history.restructurings import name_after
from rehint.model.choices import PAPER_LABEL, RESTRUCTURING_LABEL
from rehint.project.blob_scan import scan_commit
from rehint.project.root import Project
from rehint.training.measured import measured_version
from rehint.training.versions import (
    PAPER_LABEL_COLUMNS,
    Recipe,
    Restructured,
    Series,
    Version,
    label_by_events,
    label_by_falling_metrics,
)

MOST_YEARS = 15


def history_series(project: Project, recipe: Recipe) -> Series:
    repository = project.require_repository()
    line = whole_line(repository, recipe.until)
    times = [commit.time for commit in line]
    dates = [date for years in range(MOST_YEARS, -1, -1) if (date := times[-1] - years * YEAR) >= times[0]]
    stops = [bisect_right(times, date) - 1 for date in dates]
    mined = mine(repository, line[stops[0] + 1 :], recipe.effort)
    years = [mined[a - stops[0] : b - stops[0]] for a, b in pairwise(stops)]
    versions = list(_versions(project, [line[stop] for stop in stops], dates, recipe))
    for version, year in zip(versions, years, strict=False):
        origins, restructured = follow_year(year)
        moves = {origin: path for path, origin in origins.items() if origin}
        version.next_keys = {
            (path, name): (moves[path], name_after(name, path, moves[path]))
            for path, name in version.keys
            if path in moves
        }
        # A year in which nobody committed says nothing about what people choose to restructure.
        if year and recipe.label != PAPER_LABEL:
            label_by_events(version, restructured)
    if recipe.label == PAPER_LABEL:
        label_by_falling_metrics(versions, PAPER_LABEL_COLUMNS, since_first=recipe.since_first)
    return Series(
        project.root.name.removesuffix(".git"),
        versions,
        recipe.label or RESTRUCTURING_LABEL,
        line[-1].id,
        line[0].id,
    )


def _versions(project: Project, commits: Sequence[Commit], dates: Sequence[int], recipe: Recipe) -> Iterator[Version]:
    repository = project.require_repository()
    for commit, date in zip(commits, dates, strict=True):
        files = scan_commit(project, commit.id, recipe.effort, design=recipe.needs_design)
        name = f"{date_of(date)}-{commit.id[:10]}"
        activity = activity_at(repository, commit.id, recipe.effort)
        yield measured_version(name, date, files, recipe.needs_design, activity)


def follow_year(year: Sequence[MinedCommit]) -> tuple[dict[str, str | None], Restructured]:
    """Where each moved file was at the start of the year, and which classes of then were restructured."""
    origins: dict[str, str | None] = {}
    restructured: Restructured = {}
    for commit in year:
        for event in commit.restructurings:
            if origin := origins.get(event.path, event.path):
                key = origin, name_after(event.class_name, event.path, origin)
                restructured.setdefault(key, set()).update(event.mended)
        moved = {new: origins.get(old, old) for old, new in commit.moves if new}
        origins |= dict.fromkeys(old for old, _ in commit.moves) | moved
    return origins, restructured
