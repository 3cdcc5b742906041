"""Which candidates an editor shows: not those put off, and if wished only those new since the baseline."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from rehint.hints.findings import Finding
from rehint.hints.gate import grown
from rehint.hints.states import GROWTH_METRICS
from rehint.metrics.records import Metrics
from rehint.project.baseline import Baseline, load_baseline
from rehint.project.files import SourceFile
from rehint.project.postponed import load_postponed, save_postponed
from rehint.workspace.gating import changes_since
from rehint.workspace.workspace import Survey


class Visibility:
    def __init__(self, only_new: bool) -> None:
        self._only_new = only_new
        self._baselines: dict[Path, Baseline | None] = {}

    @cached_property
    def _postponed(self) -> dict[str, Metrics]:
        return load_postponed()

    def shown(self, file: SourceFile, findings: Sequence[Finding]) -> list[Finding]:
        """`findings` are all the classes of `file`."""
        candidates = [finding for finding in findings if finding.flagged and not self._is_postponed(file, finding)]
        baseline = self._baseline(file) if candidates and self._only_new else None
        if baseline is None:
            return candidates
        survey = Survey(list(findings), {file.location: file})
        changes = changes_since(survey, baseline.root(file.project.root), baseline.classes, baseline.scorer)
        failing = {id(change.finding) for change in changes if change.fails}
        return [finding for finding in candidates if id(finding) in failing]

    def _is_postponed(self, file: SourceFile, finding: Finding) -> bool:
        then, now = self._postponed.get(_key(finding)), finding.java_class.metrics
        return then is not None and not grown(now | then, now, file.project.settings.worse_percent)

    def _baseline(self, file: SourceFile) -> Baseline | None:
        """The nearest. Without one, everything is new."""
        for path in file.project.baseline_places(Path(file.location)):
            if path not in self._baselines:
                self._baselines[path] = load_baseline(path) if path.exists() else None
            if baseline := self._baselines[path]:
                return baseline
        return None


def postpone(finding: Finding) -> None:
    metrics = {name: finding.java_class.metrics[name] for name in GROWTH_METRICS}
    save_postponed(load_postponed() | {_key(finding): metrics})


def _key(finding: Finding) -> str:
    return ascii(f"{finding.location}#{finding.name}")[1:-1]
