"""Which candidates an editor shows: not those put off, and if wished only those new since the baseline."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from rehint.hints.findings import Finding, MethodFinding
from rehint.metrics.records import Metrics
from rehint.project.baseline import Baseline, load_baseline
from rehint.project.files import SourceFile
from rehint.project.postponed import load_postponed, save_postponed
from rehint.workspace.gating import changes_since
from rehint.workspace.workspace import Survey

_GROWTH_METRICS = ("cyclomatic", "total_operands", "max_cyclomatic")
_LEAST_GROWTH = 5


class Visibility:
    def __init__(self, only_new: bool) -> None:
        self._only_new = only_new
        self._baselines: dict[Path, Baseline | None] = {}

    @cached_property
    def _postponed(self) -> dict[str, Metrics]:
        return load_postponed()

    def shown(self, file: SourceFile, findings: Sequence[Finding]) -> tuple[list[Finding], list[MethodFinding]]:
        """The classes and the methods. `findings` are all the classes of `file`."""
        with_hints = [f for f in findings if (f.flagged or f.flagged_methods) and not self._is_postponed(file, f)]
        classes = [finding for finding in with_hints if finding.flagged]
        methods = [method for finding in with_hints for method in finding.flagged_methods]
        baseline = self._baseline(file) if with_hints and self._only_new else None
        if baseline is None:
            return classes, methods
        survey = Survey(list(findings), {file.location: file})
        failures = [c for c in changes_since(survey, baseline.root(file.project.root), baseline.classes) if c.fails]
        return (
            [finding for finding in classes if any(change.finding is finding for change in failures)],
            [method for method in methods if any(change.member is method.member for change in failures)],
        )

    def _is_postponed(self, file: SourceFile, finding: Finding) -> bool:
        then, now = self._postponed.get(_key(finding)), finding.java_class.metrics
        if then is None:
            return False
        rises = [(now[name] - then[name], then[name]) for name in _GROWTH_METRICS if name in then]
        percent = file.project.settings.worse_percent
        return not any(rise >= _LEAST_GROWTH and 100 * rise > percent * size for rise, size in rises)

    def _baseline(self, file: SourceFile) -> Baseline | None:
        """The nearest. Without one, everything is new."""
        for path in file.project.baseline_places(Path(file.location)):
            if path not in self._baselines:
                self._baselines[path] = load_baseline(path) if path.exists() else None
            if baseline := self._baselines[path]:
                return baseline
        return None


def postpone(finding: Finding) -> None:
    metrics = {name: finding.java_class.metrics[name] for name in _GROWTH_METRICS}
    save_postponed(load_postponed() | {_key(finding): metrics})


def _key(finding: Finding) -> str:
    return ascii(f"{finding.location}#{finding.name}")[1:-1]
