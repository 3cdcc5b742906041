"""A version of a project as a table: a row for each class, labelled by what happened to it next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from rehint.metrics.catalogue import ALL_METRICS
from rehint.metrics.coupling import add_project_attributes
from rehint.metrics.records import FileMeasure
from rehint.model.choices import PAPER_LABEL
from rehint.model.file import TrainingSource
from rehint.model.validation import Floats
from rehint.model.wnb import columns_of
from rehint.project.parallel import Effort

ClassKey = tuple[str, str]  # path and name

PAPER_LABEL_COLUMNS = ("cyclomatic", "essential", "total_operands")


@dataclass(frozen=True, slots=True)
class Recipe:
    """How sources become labelled versions."""

    label: str | None  # None for the one that suits the source
    effort: Effort
    until: str | None = None
    label_column: str | None = None
    design: bool = False  # also measure the design attributes
    since_first: bool = False

    @property
    def needs_design(self) -> bool:
        return self.design or self.label == PAPER_LABEL


@dataclass(slots=True)
class Version:
    name: str
    time: int  # its labels are known by `time` + 1 year
    keys: list[ClassKey]
    columns: dict[str, Floats]
    labels: Floats | None = None  # NaN where it is not known what became of a class
    next_keys: Mapping[ClassKey, ClassKey] = field(default_factory=dict)  # of the classes that were renamed

    def rows(self, indexes: list[int]) -> "Version":
        columns = {name: values[indexes] for name, values in self.columns.items()}
        labels = None if self.labels is None else self.labels[indexes]
        return Version(self.name, self.time, [self.keys[index] for index in indexes], columns, labels)

    def known(self) -> "Version":
        """Only the rows that have a label."""
        return self.rows([] if self.labels is None else np.flatnonzero(~np.isnan(self.labels)).tolist())

    @property
    def outcomes(self) -> Floats:
        assert self.labels is not None
        return self.labels


@dataclass(slots=True)
class Series:
    """The versions of one project, oldest first."""

    name: str
    versions: list[Version]
    label: str
    commit: str | None = None
    first_commit: str | None = None
    label_columns: Sequence[str] = ()  # those of a table that its labels came from
    has_own_label: bool = False

    def labelled(self) -> list[Version]:
        return [known for version in self.versions if (known := version.known()).keys]

    def summary(self) -> TrainingSource:
        labels = [version.outcomes for version in self.labelled()]
        classes, restructured = sum(map(len, labels)), int(sum(own.sum() for own in labels))
        return TrainingSource(self.name, self.commit, self.first_commit, len(labels), classes, restructured)


def measured_version(name: str, time: int, files: Mapping[str, FileMeasure], design: bool) -> Version:
    if design:
        add_project_attributes(list(files.values()))
    classes = [(path, found) for path in sorted(files) for found in files[path].classes]
    metrics = [found.metrics for _, found in classes]
    names = [metric for metric in ALL_METRICS if metrics and metric in metrics[0]]
    return Version(name, time, [(path, found.name) for path, found in classes], columns_of(metrics, names))


def label_by_events(version: Version, restructured: Iterable[ClassKey]) -> None:
    positives = set(restructured)
    version.labels = np.array([key in positives for key in version.keys], dtype=float)


def label_by_falling_metrics(versions: Sequence[Version], names: Sequence[str], *, since_first: bool) -> None:
    """The paper's label: one of these metrics is lower in the next version.

    It is compared with the class's first version, as the paper does, or with the one at hand.
    """
    tables = [_rows_by_key(version, names) for version in versions]
    reference = tables[0] if tables else {}
    for version, table, following in zip(versions, tables, tables[1:], strict=False):
        reference = table | reference if since_first else table
        later = {key: version.next_keys.get(key, key) for key in version.keys}
        version.labels = np.array(
            [
                (following[later[key]] < reference[key]).any() if later[key] in following else np.nan
                for key in version.keys
            ],
            dtype=float,
        )
        reference = {later[key]: reference[key] for key in version.keys}


def _rows_by_key(version: Version, names: Sequence[str]) -> dict[ClassKey, Floats]:
    if not version.keys:
        return {}
    return dict(zip(version.keys, np.column_stack([version.columns[name] for name in names]), strict=True))
