"""Which hints an editor shows, and why it hides the others."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from rehint.errors import RehintError
from rehint.hints.findings import Finding, Hint, MethodFinding
from rehint.hints.states import ClassState
from rehint.metrics.records import Metrics, Problem
from rehint.project.baseline import Baseline, load_baseline
from rehint.project.files import SourceFile
from rehint.project.locations import real_path
from rehint.project.postponed import changing_postponed, load_postponed
from rehint.workspace.gating import changes_since, relative_to
from rehint.workspace.workspace import Survey

_GROWTH_METRICS = ("cyclomatic", "total_operands", "max_cyclomatic")
_LEAST_GROWTH = 5

Cause = Literal["postponed", "silenced", "baseline"]


@dataclass(slots=True, eq=False)
class FileHints:
    file: SourceFile
    classes: list[Finding] = field(default_factory=list)
    methods: list[MethodFinding] = field(default_factory=list)
    # A class that is postponed or silenced stands for its methods too.
    hidden: list[tuple[Hint, Cause]] = field(default_factory=list)
    problem: Problem | None = None

    @property
    def shown(self) -> list[Hint]:
        return [*self.classes, *self.methods]


class _Debt:
    """A baseline, arranged so that judging some files costs no more than those files."""

    def __init__(self, baseline: Baseline, inside: Path) -> None:
        self.root = baseline.root(inside)
        self.deleted: set[str] | None = None
        self._by_path: dict[str, list[ClassState]] = defaultdict(list)
        for state in baseline.classes:
            self._by_path[state.path].append(state)

    def states_for(self, locations: Iterable[str]) -> list[ClassState]:
        """Those of the files, and of the deleted ones that code may have moved from."""
        if (deleted := self.deleted) is None:
            deleted = self.deleted = {path for path in self._by_path if not os.path.exists(self.root / path)}
        paths = deleted | {relative_to(self.root, location) for location in locations}
        return [state for path in sorted(paths) for state in self._by_path.get(path, ())]


class Visibility:
    def __init__(self, only_new: bool) -> None:
        self.postponed_error: RehintError | None = None
        self._only_new = only_new
        self._debts: dict[Path, _Debt | None] = {}

    def sort(self, files: Sequence[tuple[SourceFile, Sequence[Finding]]]) -> list[FileHints]:
        """Each file comes with all of its classes."""
        sorted_hints = [self._as_the_user_wishes(file, findings) for file, findings in files]
        by_debt = defaultdict(list)
        for hints, (file, findings) in zip(sorted_hints, files, strict=True):
            if self._only_new and hints.shown and (debt := self._debt(file)):
                by_debt[debt].append((hints, findings))
        for debt, judged in by_debt.items():
            _hide_the_old(debt, judged)
        return sorted_hints

    def look_for_deleted_files(self) -> None:
        for debt in filter(None, list(self._debts.values())):
            debt.deleted = None

    @cached_property
    def _postponed(self) -> dict[str, Metrics]:
        try:
            return load_postponed()
        except RehintError as error:  # a damaged list hides nothing
            self.postponed_error = error
            return {}

    def _as_the_user_wishes(self, file: SourceFile, findings: Sequence[Finding]) -> FileHints:
        hints = FileHints(file)
        for finding in findings:
            methods = [method for method in finding.methods if method.qualifies]
            if not (finding.qualifies or methods):
                continue
            if cause := self._cause(file, finding):
                hints.hidden.append((finding, cause))
                continue
            hints.classes += [finding] * finding.qualifies
            for method in methods:
                if cause := self._cause(file, method):
                    hints.hidden.append((method, cause))
                else:
                    hints.methods.append(method)
        return hints

    def _cause(self, file: SourceFile, hint: Hint) -> Cause | None:
        if hint.suppressed:
            return "silenced"
        if (then := self._postponed.get(_key(hint.location, hint.name))) is None:
            return None
        rises = [(now - then[name], then[name]) for name, now in _sizes(hint).items() if name in then]
        percent = file.project.settings.worse_percent
        return (
            None if any(rise >= _LEAST_GROWTH and 100 * rise > percent * size for rise, size in rises) else "postponed"
        )

    def _debt(self, file: SourceFile) -> _Debt | None:
        """The nearest baseline. Without one, everything is new."""
        for path in file.project.baseline_places(Path(file.location)):
            if path not in self._debts:
                self._debts[path] = _Debt(load_baseline(path), file.project.root) if path.exists() else None
            if debt := self._debts[path]:
                return debt
        return None


def postpone(hint: Hint) -> None:
    with changing_postponed() as entries:
        entries[_key(hint.location, hint.name)] = _sizes(hint)


def restore(path: Path, name: str) -> None:
    with changing_postponed() as entries:
        entries.pop(_key(str(real_path(path)), name), None)


def restore_all(folders: Sequence[Path], locations: Iterable[str]) -> None:
    """The hints in those folders and files. The list also holds those of the user's other projects."""
    starts = (*_folder_starts(folders), *(_key(location, "") for location in locations))
    with changing_postponed() as entries:
        for key in [key for key in entries if key.startswith(starts)]:
            del entries[key]


def _hide_the_old(debt: _Debt, judged: Sequence[tuple[FileHints, Sequence[Finding]]]) -> None:
    survey = Survey(
        [finding for _, findings in judged for finding in findings],
        {hints.file.location: hints.file for hints, _ in judged},
    )
    failures = [change for change in changes_since(survey, debt.root, debt.states_for(survey.files)) if change.fails]
    new = {id(subject) for change in failures for subject in (change.finding, change.member)}
    for hints, _ in judged:
        old = [hint for hint in hints.shown if id(hint if isinstance(hint, Finding) else hint.member) not in new]
        hints.hidden += ((hint, "baseline") for hint in old)
        hints.classes = [finding for finding in hints.classes if id(finding) in new]
        hints.methods = [method for method in hints.methods if id(method.member) in new]


def _sizes(hint: Hint) -> Metrics:
    if isinstance(hint, Finding):
        return {name: hint.java_class.metrics[name] for name in _GROWTH_METRICS}
    return {"cognitive": hint.member.cognitive, "statements": hint.member.logic_statements}


def _folder_starts(folders: Sequence[Path]) -> Iterator[str]:
    return (_key(os.path.join(real_path(folder), ""), "").removesuffix("#") for folder in folders)


def _key(location: str, name: str) -> str:
    return ascii(f"{location}#{name}")[1:-1]
