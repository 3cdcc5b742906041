"""Scores the classes of one project, with its model and its history."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from rehint.git.program import GitError
from rehint.hints.findings import Finding, Standard, score
from rehint.hints.twins import Twins
from rehint.history.activity import Activity, activity_at
from rehint.history.commits import require_whole_history, tip_of
from rehint.metrics.records import METRICS_VERSION, FileMeasure
from rehint.model.file import decode_model, pretrained_model
from rehint.project.files import SourceFile
from rehint.project.limits import MAX_MODEL_BYTES
from rehint.project.parallel import Effort
from rehint.project.root import MODEL_FILE, Project
from rehint.project.storage import read_file


class ProjectScorer:
    def __init__(self, project: Project, model_file: Path | None, effort: Effort) -> None:
        self.project = project
        self.score_used = "code"
        self._effort = effort
        own = project.root / MODEL_FILE
        self.model_file = model_file or (own if own.is_symlink() or own.exists() else None)
        if self.model_file:
            self.model = decode_model(read_file(self.model_file, MAX_MODEL_BYTES), self.model_file)
        else:
            self.model = pretrained_model()
        self.twins = Twins()
        self.knows_every_twin = False
        self.standard = Standard(self.model, project.settings.sensitivity, project.settings.limits, self.twins)

    @property
    def notice(self) -> str | None:
        if 1 <= self.model.metrics_version <= METRICS_VERSION:
            return None
        return f"{self.model_file} was trained on another version of the metrics; run `rehint train` again"

    @cached_property
    def activity(self) -> Activity | None:
        """The first use reads the recent history."""
        history = self._history()
        if isinstance(history, str):
            self.score_used = f"code only ({history})"
            return None
        self.score_used = "code and history"
        return history

    def blob_at_head(self, file: SourceFile) -> str | None:
        return self._blobs_at_head.get(file.path_in_git) if self._blobs_at_head else None

    def findings(
        self, files: Iterable[tuple[SourceFile, FileMeasure]], activity: Activity | None, *, every_method: bool = False
    ) -> list[Finding]:
        classes = [(file, java_class) for file, measure in files for java_class in measure.classes]
        histories = [activity.values(file.path_in_git, own.name) if activity else None for file, own in classes]
        located = [(file.location, java_class) for file, java_class in classes]
        return score(located, histories, activity.trust if activity else 0, self.standard, every_method=every_method)

    @cached_property
    def _blobs_at_head(self) -> dict[str, str]:
        try:
            return self.project.require_repository().java_files("HEAD")
        except GitError:
            return {}

    def _history(self) -> Activity | str:
        """Or why there is none."""
        if not self.project.settings.history:
            return "history is turned off in rehint.toml"
        if self.model.full is None:
            return "the model was trained without history"
        try:
            repository = self.project.require_repository()
            require_whole_history(repository)
            activity = activity_at(repository, tip_of(repository), self._effort)
        except GitError as error:
            return str(error)
        return activity if activity.trust else "the history is too short to tell anything yet"
