"""An editor's long-lived view of its projects, which follows changes to settings, models and branches.

`review` is quick and never reads history. `read_history` and `ranked` are slow, and may run beside it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from rehint.errors import RehintError
from rehint.hints.findings import Finding
from rehint.history.activity import Activity
from rehint.history.precedents import Precedents
from rehint.metrics.records import FileMeasure
from rehint.project.blob_scan import scan_blobs
from rehint.project.files import SourceFile, project_around, single_file
from rehint.project.locations import real_path
from rehint.project.parallel import Effort
from rehint.project.postponed import postponed_file
from rehint.project.root import Project, roots_around
from rehint.project.scan import Request, read_text, reason_before_reading, skipped
from rehint.project.settings import SETTINGS_FILE
from rehint.project.stamps import Stamp, inputs_of, stamp_of
from rehint.workspace.review import Review
from rehint.workspace.suggesting import precedents_for
from rehint.workspace.visibility import FileHints, Visibility
from rehint.workspace.workspace import Workspace


@dataclass(slots=True)
class _View:
    """All that is dropped together when something on disk changes."""

    workspace: Workspace
    visibility: Visibility
    stamps: dict[Path, Stamp]
    watched: set[Project] = field(default_factory=set)
    committed: dict[str, FileMeasure | None] = field(default_factory=dict)  # open files as of HEAD, by location
    ranked: dict[str, FileHints] | None = None  # every file that has a hint, shown or hidden, by location
    errors: list[RehintError] = field(default_factory=list)  # that kept a folder from being ranked


class Editing:
    def __init__(self, model_file: Path | None, effort: Effort) -> None:
        self.effort = effort
        self.folders: list[Path] = []
        self.only_new = False
        self._model_file = model_file
        # These outlast a view, so that hints do not flicker while a new commit is read.
        self._activities: dict[Path, Activity | None] = {}
        self._touched: set[Path] = set()
        self.reset()

    def reset(self) -> None:
        stamps = {path: stamp_of(path) for path in (postponed_file(), self._model_file) if path}
        self._view = _View(Workspace(self.effort, self._model_file), Visibility(self.only_new), stamps)

    def is_out_of_date(self) -> bool:
        return any(stamp_of(path) != stamp for path, stamp in list(self._view.stamps.items()))

    def touch(self, path: Path) -> None:
        """Notes that a file or folder changed on disk."""
        if not path.exists():
            self._view.visibility.look_for_deleted_files()
        if self._view.ranked is not None:
            self._touched.add(real_path(path))

    @property
    def postponed_error(self) -> RehintError | None:
        return self._view.visibility.postponed_error

    def forget(self, review: Review) -> None:
        self._view.committed.pop(review.file.location, None)

    def path_for(self, path: Path | None) -> Path:
        """A text that was never saved has no path, and is scored as if it lay in the first folder."""
        return path or next(iter(self.folders), Path.home()) / "Untitled.java"

    def review(self, path: Path | None, text: str) -> Review:
        view = self._view
        file = self._file(view, self.path_for(path))
        scorer = view.workspace.scorer(file.project)
        production_only = not file.project.includes(file.relative)
        request = Request(file.location, file.relative, production_only, scorer.model.needs_design_attributes, 0)
        reason = reason_before_reading(file, request)
        reading = skipped(reason) if reason else read_text(text, request)
        scorer.twins.record(file.location, reading.measure.classes if path else [])
        activity = self._activities.get(file.project.root) if file.project.settings.history else None
        findings = scorer.findings([(file, reading.measure)], activity)
        (hints,) = view.visibility.sort([(file, findings)])
        hints.problem = reading.measure.problem
        at_head = view.committed.get(file.location) if hints.classes else None
        committed = (
            {old.name: old.probability for old in scorer.findings([(file, at_head)], activity)} if at_head else None
        )
        is_complete = file.location in view.committed and (scorer.knows_every_twin or not _needs_twins(findings))
        return Review(file, text, findings, hints, committed, is_complete)

    def read_history(self, review: Review) -> bool:
        """After this, a new review of the file is complete. Returns whether it could differ."""
        view = self._view
        file = self._file(view, Path(review.file.location))
        scorer = view.workspace.scorer(file.project)
        self._activities[file.project.root] = scorer.activity
        has_new_twins = _needs_twins(review.findings) and view.workspace.index_twins(file.project)
        blob = scorer.blob_at_head(file)
        if blob is None:
            view.committed[file.location] = None
            return has_new_twins or scorer.activity is not None or any(finding.history for finding in review.findings)
        request = Request(blob, file.relative, False, scorer.model.needs_design_attributes)
        view.committed[file.location] = scan_blobs(file.project.require_repository(), {"": request}, self.effort)[""]
        return True

    def precedents(self, review: Review) -> Precedents | None:
        return precedents_for(review.file, self.effort)

    def ranked(self) -> tuple[dict[str, FileHints], list[RehintError]]:
        """Of every folder, as saved. After the first time, only what was touched is looked at again."""
        view, touched = self._view, self._touched
        self._touched = set()
        try:
            if view.ranked is None:
                view.ranked, view.errors = {}, []
                for folder in filter(Path.is_dir, self.folders):
                    self._stamp(view, [folder / SETTINGS_FILE])
                    with _noting_errors(view):
                        self._rank(view, view.workspace.find([folder]))
            else:
                with _noting_errors(view):
                    self._rank_again(view, touched)
        except BaseException:
            view.ranked = None
            raise
        assert view.ranked is not None
        return dict(view.ranked), list(view.errors)

    def is_in_a_folder(self, location: str) -> bool:
        return self._folder_of(Path(location)) is not None

    def _rank_again(self, view: _View, touched: set[Path]) -> None:
        assert view.ranked is not None
        gone = [path for path in touched if not path.exists()]
        view.workspace.forget(gone)
        view.ranked = {at: hints for at, hints in view.ranked.items() if not any(map(Path(at).is_relative_to, gone))}
        inside = [path for path in touched if self._folder_of(path)]
        locations = {file.location for file in view.workspace.find([path for path in inside if path.is_dir()])}
        locations |= {str(path) for path in inside if path.suffix == ".java" and path.is_file()}
        files = []
        for location in locations:
            with _noting_errors(view):
                files.append(self._file(view, Path(location)))
        self._rank(view, files)

    def _rank(self, view: _View, files: Sequence[SourceFile]) -> None:
        assert view.ranked is not None
        for project in {file.project for file in files}:
            self._watch(view, project)
        survey = view.workspace.survey(files)
        by_file, problems = defaultdict(list), dict(survey.problems)
        for finding in survey.findings:
            by_file[finding.location].append(finding)
        for hints in view.visibility.sort([(file, by_file[file.location]) for file in files]):
            view.ranked.pop(hints.file.location, None)
            if hints.shown or hints.hidden:
                hints.problem = problems.get(hints.file.location)
                view.ranked[hints.file.location] = hints

    def _folder_of(self, path: Path) -> Path | None:
        return next((real for real in map(real_path, self.folders) if path.is_relative_to(real)), None)

    def _file(self, view: _View, given: Path) -> SourceFile:
        path = real_path(given)
        opened = self._folder_of(path) or path.parent
        # Before they are read, so that mending a broken settings file is noticed too.
        self._stamp(view, [root / SETTINGS_FILE for root in roots_around(path.parent, opened) or [opened]])
        project = project_around(path.parent, opened, opened, view.workspace.project_at)
        self._stamp(view, project.baseline_places(path) if self.only_new else [])
        self._watch(view, project)
        return single_file(path, project, obey_git=True)

    def _watch(self, view: _View, project: Project) -> None:
        if project not in view.watched:
            view.watched.add(project)
            self._stamp(view, inputs_of(project))

    def _stamp(self, view: _View, paths: Sequence[Path]) -> None:
        for path in paths:
            if path not in view.stamps:
                view.stamps[path] = stamp_of(path)


@contextmanager
def _noting_errors(view: _View) -> Iterator[None]:
    """One folder's broken settings must not hide the hints of the others."""
    try:
        yield
    except RehintError as error:
        if str(error) not in map(str, view.errors):
            view.errors.append(error)


def _needs_twins(findings: Sequence[Finding]) -> bool:
    return any(finding.may_be_reported and finding.may_have_twins for finding in findings)
