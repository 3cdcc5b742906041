"""Which hints a project gains and loses with another model."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from rehint.errors import RehintError
from rehint.hints.findings import Finding, Hint
from rehint.model.file import PRETRAINED_FILE, Model, encode_model
from rehint.project.parallel import Effort
from rehint.workspace.workspace import Workspace

_Hints = dict[tuple[str, str, int], Hint]


@dataclass(frozen=True, slots=True)
class HintShift:
    classes: tuple[int, int]  # how many are flagged, before and after
    methods: tuple[int, int]
    new: list[Hint]
    gone: list[Hint]


def hint_shift(root: Path, model: Model, effort: Effort) -> HintShift:
    """In the working copy, against the model that the project has now."""
    try:
        before = _hints(root, None, effort)
    except RehintError:  # a damaged model is about to be replaced
        before = _hints(root, PRETRAINED_FILE, effort)
    with TemporaryDirectory() as folder:
        (file := Path(folder, "model.json")).write_bytes(encode_model(model))
        after = _hints(root, file, effort)
    classes_before, classes_after = (sum(isinstance(h, Finding) for h in hints.values()) for hints in (before, after))
    return HintShift(
        (classes_before, classes_after),
        (len(before) - classes_before, len(after) - classes_after),
        [hint for key, hint in after.items() if key not in before],
        [hint for key, hint in before.items() if key not in after],
    )


def _hints(root: Path, model_file: Path | None, effort: Effort) -> _Hints:
    workspace = Workspace(effort, model_file)
    survey = workspace.survey([file for file in workspace.find([root]) if file.project.root == root])
    hints: list[Hint] = [*survey.candidates, *survey.flagged_methods]
    return {(hint.location, hint.name, hint.line): hint for hint in hints}
