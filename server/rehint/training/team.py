"""Trains a team's own model, and decides whether it has earned the place of the pretrained one."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rehint.model.file import Evaluation, Model, method_model, pretrained_model
from rehint.training.assessment import DEFAULT_SETTING, PRETRAINED
from rehint.training.duel import LEAST_GAIN, MOST_LOSS_OF_AUC, MOST_LUCK
from rehint.training.forward import evaluate_forward, learner_for
from rehint.training.learning import Learner, method_learner
from rehint.training.versions import Series

LEAST_RESTRUCTURINGS_TO_TEST = 20


@dataclass(frozen=True, slots=True)
class Training:
    model: Model | None  # None if there was nothing to learn from
    objection: str | None  # why it must not become the project's default
    method_objection: str | None = None  # why its model for methods must not


def train(series: Sequence[Series], weighting: str) -> Training:
    learner = learner_for(series, weighting)
    projects = [own.labelled() for own in series]
    if not any(projects):
        return Training(
            None, "the history is too thin: a class needs the twelve months after a snapshot to be labelled"
        )
    if not learner.can_learn_from(projects):
        return Training(
            None, "the history is too thin: it needs classes that were refactored and classes that were not"
        )
    model = _tested_model(series, learner, pretrained_model())
    if model.unmeasurable:
        return Training(model, f"rehint cannot measure these columns from source: {', '.join(model.unmeasurable)}")
    objection = objection_to(model.evaluation, "classes")
    method_series = [own.of_methods() for own in series]
    if not any(own.labelled() for own in method_series):
        return Training(model, objection)
    start = method_model(pretrained_model())
    methods = _tested_model(method_series, method_learner(weighting, start), start)
    return Training(replace(model, methods=methods), objection, objection_to(methods.evaluation, "methods"))


def _tested_model(series: Sequence[Series], learner: Learner, rival: Model) -> Model:
    model = learner.train([own.labelled() for own in series])
    evaluation = evaluate_forward(series, [learner], rival)
    return replace(model, trained_on=[own.summary() for own in series], evaluation=evaluation)


def objection_to(evaluation: Evaluation | None, rows: str) -> str | None:
    if evaluation is None or evaluation.restructured < LEAST_RESTRUCTURINGS_TO_TEST:
        return (
            f"the history is too thin to test a model: that takes {LEAST_RESTRUCTURINGS_TO_TEST} restructured {rows} "
            f"after the first version, and there are {evaluation.restructured if evaluation else 0}"
        )
    pretrained = next((result for result in evaluation.results if result.learner == PRETRAINED), None)
    if pretrained is None or (duel := evaluation.duel) is None:
        return "it cannot be compared with the pretrained model, whose metrics these tables lack"
    if duel.won <= duel.lost:
        return f"it found no more of the restructured {rows} than the pretrained model"
    if duel.luck > MOST_LUCK:
        return "its lead over the pretrained model could be luck"
    if duel.gain < LEAST_GAIN:
        return (
            f"it found fewer than {100 * LEAST_GAIN:.0f} more of 100 restructured {rows}, which is too little to count"
        )
    if evaluation.results[0].auc < pretrained.auc - MOST_LOSS_OF_AUC:
        return f"it found more, but ranked the other {rows} worse than the pretrained model (see AUC)"
    record = evaluation.hint_record(*DEFAULT_SETTING)
    if record and record.pretrained:
        rival_hints, rival_restructured = record.pretrained
        if record.hints >= rival_hints and record.restructured < rival_restructured:
            return "it gave at least as many hints as the pretrained model, and fewer of them were restructured"
    return None
