"""How the smells of each class went over the last two years, up to the working copy."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rehint.git.program import GitError
from rehint.hints.findings import Finding
from rehint.hints.smells import smells_of
from rehint.hints.twins import Twins
from rehint.history.commits import DAY, YEAR, Commit, changed_files, date_of, whole_line
from rehint.history.renames import ClassKey, earlier_keys, earlier_paths
from rehint.metrics.records import JavaClass
from rehint.project.blob_scan import scan_commit
from rehint.project.parallel import Effort
from rehint.project.root import Project
from rehint.workspace.workspace import Survey

_STEPS = 8
_SPAN = 2 * YEAR
_LEAST_SPAN_FOR_DATES = 30 * DAY  # a shorter history is divided by commits


class State(NamedTuple):
    """A class at one point."""

    smells: int
    worst_cognitive: int
    lines: int


@dataclass(slots=True)
class Course:
    """A class through time, under all its names."""

    location: str  # where it last was
    names: list[str]  # the latest first
    finding: Finding | None  # None if it is gone
    states: dict[int, State] = field(default_factory=dict)  # by point


@dataclass(slots=True)
class Trends:
    dates: list[str] = field(default_factory=list)  # oldest first; the working copy is the point after the last
    end: str | None = None  # the date of the last commit
    courses: list[Course] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # why a project has no trend


def trends(survey: Survey, scope: Path, effort: Effort) -> Trends:
    """`scope` is the file or folder that was surveyed. The largest project sets the dates."""
    result, times = Trends(), list[int]()
    for project, _ in Counter(file.project for file in survey.files.values()).most_common():
        try:
            if not project.settings.history:
                raise GitError("history is turned off in rehint.toml")
            line = whole_line(project.require_repository(), None)
            stops = _stops_at(line, times) if times else _stops_of(line)
            result.courses += _courses(survey, project, scope, line, [index for _, index in stops], effort)
            times = [time for time, _ in stops]
        except GitError as error:
            result.gaps.append(str(error))
    result.dates = list(map(date_of, times))
    result.end, last = max(result.dates, default=None), len(times) - 1
    if times and all(course.states.get(last) == course.states.get(last + 1) for course in result.courses):
        result.dates.pop()  # the working copy stands for the last commit
        for course in result.courses:
            course.states.pop(last + 1, None)
    return result


def _stops_of(line: Sequence[Commit]) -> list[tuple[int, int]]:
    """Evenly spaced times, each with the index of the commit that was the latest then."""
    span = min(_SPAN, line[-1].time - line[0].time)
    if span >= _LEAST_SPAN_FOR_DATES:
        return _stops_at(line, [line[-1].time - span * steps // _STEPS for steps in range(_STEPS, -1, -1)])
    indexes = sorted({(len(line) - 1) * step // _STEPS for step in range(_STEPS + 1)})
    return [(line[index].time, index) for index in indexes]


def _stops_at(line: Sequence[Commit], times: Sequence[int]) -> list[tuple[int, int]]:
    """The index is -1 before the first commit. The last stop is always the last commit."""
    indexes = [bisect_right(line, time, key=lambda commit: commit.time) - 1 for time in times[:-1]]
    return list(zip(times, [*indexes, len(line) - 1], strict=True))


def _courses(
    survey: Survey, project: Project, scope: Path, line: Sequence[Commit], stops: Sequence[int], effort: Effort
) -> list[Course]:
    findings = [finding for finding in survey.findings if survey.files[finding.location].project is project]
    courses = [Course(finding.location, [finding.name], finding) for finding in findings]
    followed = {(survey.files[course.location].path_in_git, course.names[0]): course for course in courses}
    later = {key: course.finding.java_class for key, course in followed.items() if course.finding}
    for finding, course in zip(findings, courses, strict=True):
        course.states[len(stops)] = _state(finding.java_class, 0 if finding.suppressed else len(finding.smells))
    # A project inside this one has its own settings, and so its own courses.
    roots = {scorer.project.root for scorer in survey.scorers} - {project.root, *project.root.parents}
    for point, classes, twins, origins in _versions_backward(project, line, stops, effort):
        followed = {old: followed[new] for new, old in earlier_keys(later, classes, origins).items()}
        for path, name in sorted(classes.keys() - followed.keys()):
            location = project.root / (relative := path.removeprefix(project.prefix))
            is_in_scope = location.is_relative_to(scope) and roots.isdisjoint(location.parents)
            if is_in_scope and not project.may_be_left_out(relative):  # as by a sparse checkout
                courses.append(followed.setdefault((path, name), Course(str(location), [name], None)))
        later = {key: classes[key] for key in followed}
        for (path, name), course in followed.items():
            java_class = classes[path, name]
            course.states[point] = _state(java_class, _smells_then(java_class, path, twins, project, course.finding))
            course.names += [name] * (name not in course.names)
    return courses


def _versions_backward(
    project: Project, line: Sequence[Commit], stops: Sequence[int], effort: Effort
) -> Iterator[tuple[int, dict[ClassKey, JavaClass], Twins, dict[str, str]]]:
    """With each, where the files of the version after it were."""
    following = stops[-1]
    for point, stop in reversed([(point, stop) for point, stop in enumerate(stops) if stop >= 0]):
        files, twins = scan_commit(project, line[stop].id, effort, design=False), Twins()
        for path, measure in files.items():
            twins.record(path, measure.classes)
        classes = {(path, found.name): found for path, measure in files.items() for found in measure.classes}
        changes = changed_files(project.require_repository(), line[stop + 1 : following + 1])
        yield point, classes, twins, earlier_paths(changes)
        following = stop


def _smells_then(java_class: JavaClass, path: str, twins: Twins, project: Project, today: Finding | None) -> int:
    """What is silenced today never counts, or silencing would pass for mending."""
    latest = today.java_class if today else java_class
    if latest.suppressed:
        return 0
    silenced = {member.signature for member in latest.members if member.suppressed}
    smells = smells_of(java_class, project.settings.limits, path, twins)
    return sum(not (smell.member and smell.member.signature in silenced) for smell in smells)


def _state(java_class: JavaClass, smells: int) -> State:
    worst = max((member.cognitive for member in java_class.members), default=0)
    return State(smells, worst, int(java_class.metrics["loc"]))
