"""The one entry for the command line and the server."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rehint.hints.findings import Finding, most_likely_first
from rehint.metrics.records import Problem
from rehint.project.files import SourceFile, find_files
from rehint.project.parallel import Effort
from rehint.project.root import Project
from rehint.project.scan import Reading, scan
from rehint.workspace.scoring import ProjectScorer


@dataclass(slots=True)
class Survey:
    """What was found in some files, and what kept others from being read."""

    findings: list[Finding] = field(default_factory=list)  # most likely first
    files: dict[str, SourceFile] = field(default_factory=dict)  # those that were measured, by location
    skipped: list[tuple[str, str]] = field(default_factory=list)
    problems: list[tuple[str, Problem]] = field(default_factory=list)
    scorers: list[ProjectScorer] = field(default_factory=list)

    @property
    def candidates(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.flagged]

    def note(self, file: SourceFile, reading: Reading) -> None:
        if reading.skipped:
            self.skipped.append((file.location, reading.skipped))
            return
        self.files[file.location] = file
        if reading.measure.problem:
            self.problems.append((file.location, reading.measure.problem))


class Workspace:
    """Remembers each project's settings, model and history: make a new one when those change."""

    def __init__(self, effort: Effort, model_file: Path | None = None) -> None:
        self.effort = effort
        self._model_file = model_file
        self._projects: dict[Path, Project] = {}
        self._scorers: dict[Project, ProjectScorer] = {}

    def project_at(self, root: Path) -> Project:
        if root not in self._projects:
            self._projects[root] = Project(root)
        return self._projects[root]

    def scorer(self, project: Project) -> ProjectScorer:
        if project not in self._scorers:
            self._scorers[project] = ProjectScorer(project, self._model_file, self.effort)
        return self._scorers[project]

    def find(self, paths: Sequence[Path]) -> list[SourceFile]:
        return find_files(paths, self.project_at)

    def survey(self, files: Sequence[SourceFile], *, use_history: bool = True, production_only: bool = True) -> Survey:
        scorers = [self.scorer(project) for project in dict.fromkeys(file.project for file in files)]
        survey = Survey(scorers=scorers)
        design = any(scorer.model.needs_design_attributes for scorer in scorers)
        readings = scan(files, self.effort, production_only=production_only, design=design)
        measures = {scorer.project: list[tuple[SourceFile, Reading]]() for scorer in scorers}
        for file, reading in zip(files, readings, strict=True):
            survey.note(file, reading)
            measures[file.project].append((file, reading))
        for scorer in scorers:
            own = ((file, reading.measure) for file, reading in measures[scorer.project])
            survey.findings += scorer.findings(own, scorer.activity if use_history else None)
        survey.findings = most_likely_first(survey.findings)
        return survey
