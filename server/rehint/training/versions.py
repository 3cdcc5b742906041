"""A version of a project as a table: a row for each class, labelled by what happened to it next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from rehint.model.choices import PAPER_LABEL
from rehint.model.file import TrainingSource
from rehint.model.validation import Floats, Labels
from rehint.project.parallel import Effort

ClassKey = tuple[str, str]  # path and name; for a method the name is `Class#signature`
Restructured = dict[ClassKey, set[str]]  # with the signatures of the methods that were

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
    methods: "Version | None" = None  # a row for each method; only source code gives these
    # By sensitivity. A table does not say which rows have a smell, and only methods have limits.
    smells: Mapping[str, Labels] = field(default_factory=dict)
    times_over_limit: Mapping[str, Floats] = field(default_factory=dict)

    def rows(self, indexes: list[int]) -> "Version":
        if indexes == list(range(len(self.keys))):
            return self
        columns = {name: values[indexes] for name, values in self.columns.items()}
        labels = None if self.labels is None else self.labels[indexes]
        smells = {sensitivity: rows[indexes] for sensitivity, rows in self.smells.items()}
        return Version(self.name, self.time, [self.keys[index] for index in indexes], columns, labels, smells=smells)

    def has_smell(self, sensitivity: str) -> Labels:
        return self.smells.get(sensitivity, np.ones(len(self.keys), dtype=bool))

    def times_over(self, sensitivity: str) -> Floats:
        return self.times_over_limit.get(sensitivity, np.zeros(len(self.keys)))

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

    def of_methods(self) -> "Series":
        return replace(self, versions=[version.methods for version in self.versions if version.methods])

    def summary(self) -> TrainingSource:
        labels = [version.outcomes for version in self.labelled()]
        classes, restructured = sum(map(len, labels)), int(sum(own.sum() for own in labels))
        return TrainingSource(self.name, self.commit, self.first_commit, len(labels), classes, restructured)


def label_by_events(version: Version, restructured: Restructured) -> None:
    version.labels = np.array([key in restructured for key in version.keys], dtype=float)
    if version.methods:
        version.methods.labels = method_labels(version.methods.keys, restructured)


def method_labels(keys: Sequence[ClassKey], restructured: Restructured) -> Floats:
    """A method whose parameters changed before it was restructured is known by its name."""
    known = set(keys)
    events = {(path, f"{name}#{method}") for (path, name), methods in restructured.items() for method in methods}
    by_name = {(path, name.partition("(")[0]) for path, name in events - known}
    return np.array([key in events or (key[0], key[1].partition("(")[0]) in by_name for key in keys], dtype=float)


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
