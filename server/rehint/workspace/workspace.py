"""The one entry for the command line and the server."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from rehint.hints.findings import Finding, MethodFinding, most_likely_first
from rehint.metrics.records import FileMeasure, Problem
from rehint.project.files import SourceFile, find_files
from rehint.project.locations import real_path
from rehint.project.parallel import Effort
from rehint.project.root import Project, is_root
from rehint.project.scan import Reading, scan
from rehint.workspace.scoring import ProjectScorer

# Searching a class this large for groups at once is cheaper than reading it again when it turns out to be flagged.
_LINES_OF_A_LIKELY_CLASS = 400


@dataclass(slots=True)
class Survey:
    """What was found in some files, and what kept others from being read."""

    findings: list[Finding] = field(default_factory=list)  # most likely first
    files: dict[str, SourceFile] = field(default_factory=dict)  # those that were measured, by location
    skipped: list[tuple[str, str]] = field(default_factory=list)
    problems: list[tuple[str, Problem]] = field(default_factory=list)
    scorers: list[ProjectScorer] = field(default_factory=list)
    packages: dict[str, str] = field(default_factory=dict)  # of the files, by location

    @property
    def candidates(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.flagged]

    @property
    def methods(self) -> list[MethodFinding]:
        """Those that were scored, most likely first."""
        return most_likely_first(method for finding in self.findings for method in finding.methods)

    @property
    def flagged_methods(self) -> list[MethodFinding]:
        return most_likely_first(method for finding in self.findings for method in finding.flagged_methods)

    def note(self, file: SourceFile, reading: Reading) -> None:
        if reading.skipped:
            self.skipped.append((file.location, reading.skipped))
            return
        self.files[file.location] = file
        self.packages[file.location] = reading.measure.package
        if reading.measure.problem:
            self.problems.append((file.location, reading.measure.problem))


class Workspace:
    """Remembers each project's settings, model and history: make a new one when those change."""

    def __init__(self, effort: Effort, model_file: Path | None = None) -> None:
        self.effort = effort
        self._model_file = model_file
        self._projects: dict[Path, Project] = {}
        self._scorers: dict[Project, ProjectScorer] = {}
        self._listings: dict[Project, list[SourceFile]] = {}  # those that hold all of a project

    def project_at(self, root: Path) -> Project:
        if root not in self._projects:
            self._projects[root] = Project(root)
        return self._projects[root]

    def scorer(self, project: Project) -> ProjectScorer:
        if project not in self._scorers:
            self._scorers[project] = ProjectScorer(project, self._model_file, self.effort)
        return self._scorers[project]

    def find(self, paths: Sequence[Path]) -> list[SourceFile]:
        files = find_files(paths, self.project_at)
        given = [real_path(path) for path in paths]
        for project in {file.project for file in files}:
            if any(map(project.root.is_relative_to, given)):
                self._listings[project] = files
        return files

    def survey(
        self,
        files: Sequence[SourceFile],
        *,
        use_history: bool = True,
        production_only: bool = True,
        everything: bool = False,
    ) -> Survey:
        """The smells of what is not flagged are only complete with `everything`."""
        survey = self.glance(files, use_history=use_history, production_only=production_only, everything=everything)
        reported = [finding for finding in survey.findings if everything or finding.may_be_reported]
        # A method's hint tells of no group.
        self._find_groups(survey, [finding for finding in reported if finding.may_qualify or finding.suppressed])
        self._find_twins(survey, reported)
        return survey

    def glance(
        self,
        files: Sequence[SourceFile],
        *,
        use_history: bool = True,
        production_only: bool = True,
        everything: bool = False,
    ) -> Survey:
        """Reads no other file. A finding's smells need `look_closer`."""
        scorers = [self.scorer(project) for project in dict.fromkeys(file.project for file in files)]
        survey = Survey(scorers=scorers)
        readings = self._scan(files, production_only, 0 if everything else _LINES_OF_A_LIKELY_CLASS)
        measures = {scorer.project: list[tuple[SourceFile, FileMeasure]]() for scorer in scorers}
        for file, reading in zip(files, readings, strict=True):
            survey.note(file, reading)
            measures[file.project].append((file, reading.measure))
            if production_only:
                self.scorer(file.project).twins.record(file.location, reading.measure.classes)
        for scorer in scorers:
            activity = scorer.activity if use_history else None
            survey.findings += scorer.findings(measures[scorer.project], activity, every_method=everything)
        survey.findings = most_likely_first(survey.findings)
        return survey

    def look_closer(self, survey: Survey, findings: Sequence[Finding]) -> None:
        """Does the dear work that their smells need. Call it before those are asked for."""
        self._find_groups(survey, findings)
        self._find_twins(survey, findings)

    def _find_groups(self, survey: Survey, findings: Sequence[Finding]) -> None:
        unsearched = [finding for finding in findings if finding.java_class.groups is None]
        files = list({finding.location: survey.files[finding.location] for finding in unsearched}.values())
        groups = {
            (file.location, java_class.name, java_class.line): java_class.groups
            for file, reading in zip(files, self._scan(files, False, 0), strict=True)
            for java_class in reading.measure.classes
        }
        for finding in unsearched:
            key = finding.location, finding.name, finding.line
            finding.java_class = replace(finding.java_class, groups=groups.get(key, []))

    def _find_twins(self, survey: Survey, findings: Sequence[Finding]) -> None:
        for project in {survey.files[finding.location].project for finding in findings if finding.may_have_twins}:
            self.index_twins(project)

    def index_twins(self, project: Project) -> bool:
        """Reads the rest of the project, once. Returns whether it did."""
        scorer = self.scorer(project)
        if scorer.knows_every_twin:
            return False
        # A folder that merely holds a given file may be anyone's home folder.
        listing = (self._listings.get(project) or self.find([project.root])) if is_root(project.root) else []
        files = [file for file in listing if file.project is project and not scorer.twins.knows(file.location)]
        for file, reading in zip(files, self._scan(files, True, _LINES_OF_A_LIKELY_CLASS), strict=True):
            scorer.twins.record(file.location, reading.measure.classes)
        scorer.knows_every_twin = True
        return True

    def forget(self, paths: Sequence[Path]) -> None:
        """Of files and folders that were deleted."""
        for scorer in list(self._scorers.values()) if paths else ():
            for location in scorer.twins.locations():
                if any(map(Path(location).is_relative_to, paths)):
                    scorer.twins.record(location, [])

    def _scan(self, files: Sequence[SourceFile], production_only: bool, groups_from: int) -> list[Reading]:
        design = any(self.scorer(project).model.needs_design_attributes for project in {f.project for f in files})
        return scan(files, self.effort, production_only=production_only, design=design, groups_from=groups_from)
