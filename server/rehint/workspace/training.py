"""Trains a model and puts it where it belongs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from rehint.errors import RehintError
from rehint.model.file import encode_model, parse_model
from rehint.project.outputs import FileKind
from rehint.project.root import MODEL_FILE, find_root, repository_project
from rehint.training.sources import read_sources
from rehint.training.team import Training, train
from rehint.training.versions import Recipe, Series

# Where a model from folders or tables goes if it may not be the default.
SIDE_MODEL_FILE = ".rehint/versions-model.json"


def _is_model(content: bytes) -> bool:
    try:
        parse_model(content, Path())
    except RehintError:
        return False
    return True


_MODEL = FileKind("a model", _is_model)


@dataclass(frozen=True, slots=True)
class TrainingRun:
    series: list[Series]
    training: Training
    written: Path | None
    default_file: Path


def run_training(sources: Sequence[Path], recipe: Recipe, weighting: str, output: Path | None) -> TrainingRun:
    if output:
        _MODEL.require_replaceable(output)
    series = read_sources(sources, recipe)
    training = train(series, weighting)
    recipe.effort.progress("Training", 1, 1)  # the last chance to cancel before anything is written
    from_git = series[0].commit is not None
    root = find_root(Path.cwd(), Path.cwd())
    if from_git and len(sources) == 1 and not (project := repository_project(sources[0])).require_repository().is_bare:
        root = project.root
    default_file = root / MODEL_FILE
    if training.model is None:
        if not from_git:
            raise RehintError(f"{training.objection}; give more versions")
        return TrainingRun(series, training, None, default_file)
    target: Path | None = output or default_file
    model = training.model
    if target and target.resolve().as_posix().endswith(f"/{MODEL_FILE}"):
        if training.objection:
            target = None if from_git else root / SIDE_MODEL_FILE
        elif training.method_objection:
            model = replace(model, methods=None)
    if target:
        _MODEL.write(target, encode_model(model))
    return TrainingRun(series, training, target, default_file)
