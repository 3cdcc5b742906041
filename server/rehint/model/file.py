"""A trained model and its JSON form."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from rehint.errors import RehintError
from rehint.metrics.catalogue import FILE_METRICS, SHAPE_METRICS
from rehint.model.features import HISTORY_METRICS, METHOD_METRICS
from rehint.model.wnb import Number, Probability, Scorer
from rehint.versioned import decode_versioned

PRETRAINED_FILE = Path(__file__).with_name("pretrained.json")
FORMAT = "rehint-model"
FORMAT_VERSION = 1
_DIGITS = 7  # fewer than differ between machines, so that the same history gives the same file
_REMEDY = "restore it, or delete it and run `rehint train`"


class TrainingSource(Struct, frozen=True):
    name: str
    commit: str | None
    first_commit: str | None  # tells a clone of the same project under any name
    versions: int
    classes: int
    restructured: int


class Result(Struct, frozen=True, omit_defaults=True):
    """How one scorer did on classes that it was not trained on. An interval covers 95%."""

    learner: str
    pd: float
    pf: float
    auc: float
    pd_interval: tuple[float, float] | None = None
    auc_interval: tuple[float, float] | None = None
    curve: list[float] = []  # pd at pf 0, 0.02, ... 1


class HintRecord(Struct, frozen=True):
    """What became of the hints that one setting gave."""

    sensitivity: str
    score: str  # `full` or `code`
    hints: int
    restructured: int
    by_size: int | None  # how many were restructured of as many of the largest rows
    pretrained: tuple[int, int] | None  # its hints, and the restructured among them


class Duel(Struct, frozen=True):
    """A model against the pretrained one, when both raise equally many false alarms."""

    won: int  # restructured rows that only this model found
    lost: int
    gain: float  # as a share of all the restructured
    luck: float  # the chance of such a lead between equal models


class Evaluation(Struct, frozen=True):
    method: str
    classes: int
    restructured: int
    results: list[Result]  # the model's own comes first
    calibration: list[tuple[float, float, int]]  # promised, observed, classes
    candidates: int
    candidates_restructured: int
    # Models from before these were recorded lack them.
    hint_records: list[HintRecord] = []
    code_curve: list[float] = []  # as a result's curve, for the code score
    duel: Duel | None = None

    def hint_record(self, sensitivity: str, score: str) -> HintRecord | None:
        return next((r for r in self.hint_records if (r.sensitivity, r.score) == (sensitivity, score)), None)


class Model(Struct, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = FORMAT_VERSION
    metrics_version: int
    label: str
    learner: str
    base_rate: Probability
    typical: dict[str, Number]  # the median of each metric, over classes that hold code
    code: Scorer
    full: Scorer | None
    trained_on: list[TrainingSource]
    evaluation: Evaluation | None = None
    methods: "Model | None" = None  # the same kind of model, with a row for each method

    @property
    def features(self) -> set[str]:
        return {*self.code.features, *(self.full.features if self.full else ())}

    @property
    def unmeasurable(self) -> list[str]:
        """The features that rehint cannot take from one file and its history."""
        from_history = set(self.full.features if self.full else ()) & set(HISTORY_METRICS) - set(self.code.features)
        return sorted(self.features - FILE_METRICS - from_history)

    @property
    def needs_design_attributes(self) -> bool:
        return not self.features <= {*SHAPE_METRICS, *HISTORY_METRICS}


def encode_model(model: Model) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_rounded(msgspec.to_builtins(model))), indent=1) + b"\n"


def parse_model(content: bytes, origin: Path) -> Model:
    """Any model that rehint wrote, in any version of the format."""
    return decode_versioned(content, origin, Model, FORMAT, FORMAT_VERSION, _REMEDY)


def decode_model(content: bytes, origin: Path) -> Model:
    """Only a model that can score source code is returned."""
    model = parse_model(content, origin)
    if model.unmeasurable:
        raise RehintError(
            f"{origin} needs columns that rehint cannot measure from source ({', '.join(model.unmeasurable)}); "
            "train on a git repository, source folders or the tables of `rehint mine --output`"
        )
    if missing := sorted(model.features - model.typical.keys()):
        raise RehintError(f"{origin} is damaged (no typical value for {', '.join(missing)}); {_REMEDY}")
    if model.methods and not model.methods.features <= {*METHOD_METRICS, *HISTORY_METRICS}:
        raise RehintError(f"{origin} is damaged (its model for methods has unknown features); {_REMEDY}")
    return model


@cache
def pretrained_model() -> Model:
    return decode_model(PRETRAINED_FILE.read_bytes(), PRETRAINED_FILE)


def method_model(model: Model) -> Model:
    """A model that was trained on classes alone leaves methods to the pretrained one."""
    methods = model.methods or pretrained_model().methods
    assert methods
    return methods


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return float(f"{value:.{_DIGITS}g}") if isinstance(value, float) else value
