"""Trains a model and puts it where it belongs."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from rehint.errors import RehintError
from rehint.model.file import encode_model, parse_model
from rehint.project.outputs import FileKind
from rehint.project.root import MODEL_FILE, find_root, is_root, repository_project
from rehint.training.sources import read_sources
from rehint.training.team import Training, train
from rehint.training.versions import Recipe, Series
from rehint.workspace.hint_shift import HintShift, hint_shift

# Where a model from folders or tables goes if it may not be the default.
SIDE_MODEL_FILE = ".rehint/versions-model.json"


def _is_model(content: bytes) -> bool:
    try:
        parse_model(content, Path())
    except RehintError:
        return False
    return True


_MODEL = FileKind("a model", _is_model)


@dataclasses.dataclass(frozen=True, slots=True)
class TrainingRun:
    series: list[Series]
    training: Training
    written: Path | None
    default_file: Path
    replaced_a_model: bool = False
    hint_shift: HintShift | None = None  # if the project's default changed

    @property
    def is_adopted(self) -> bool:
        return self.written is not None and self.written.resolve() == self.default_file.resolve()


def run_training(sources: Sequence[Path], recipe: Recipe, weighting: str, output: Path | None) -> TrainingRun:
    if output:
        _MODEL.require_replaceable(output)
    series = read_sources(sources, recipe)
    training = train(series, weighting)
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
    run = TrainingRun(series, training, target, default_file, default_file.exists())
    if run.is_adopted and is_root(root):
        run = dataclasses.replace(run, hint_shift=hint_shift(root, model, recipe.effort))
    recipe.effort.progress("Training", 1, 1)  # the last chance to cancel before anything is written
    if target:
        _MODEL.write(target, encode_model(model))
    return run
