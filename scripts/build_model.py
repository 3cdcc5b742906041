"""Builds the pretrained model from the training projects, with the weighting that validates best."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

import click
from corpus import corpus
from msgspec.structs import replace

from rehint.model.choices import RESTRUCTURING_LABEL, WEIGHTINGS, learner_name
from rehint.model.file import PRETRAINED_FILE, Evaluation, Model, encode_model
from rehint.project.parallel import Effort
from rehint.project.root import Project
from rehint.project.storage import write_file
from rehint.training.assessment import assess, trial
from rehint.training.learning import Learner, method_learner
from rehint.training.snapshots import history_series
from rehint.training.versions import Recipe, Series, Version

CODE_ONLY = "code score"


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, path_type=Path))
def main(clones: Path) -> None:
    projects = corpus(clones, "training")
    series = [
        history_series(Project(project.repository.root), Recipe(RESTRUCTURING_LABEL, Effort(), project.commit))
        for project in projects
    ]
    series = [dataclasses.replace(own, name=project.name) for own, project in zip(series, projects, strict=True)]
    classes = best_model(series, [Learner(weighting, RESTRUCTURING_LABEL) for weighting in WEIGHTINGS])
    weighting = next(weighting for weighting in WEIGHTINGS if learner_name(weighting) == classes.learner)
    methods = best_model([own.of_methods() for own in series], [method_learner(weighting, None)])
    write_file(PRETRAINED_FILE, encode_model(replace(classes, methods=methods)))
    print(f"Wrote {PRETRAINED_FILE} with {weighting} weights")


def best_model(series: Sequence[Series], learners: Sequence[Learner]) -> Model:
    labelled = [own.labelled() for own in series]
    tested = [(left_out_in_turn(labelled, learner), learner) for learner in learners]
    evaluation, learner = max(tested, key=lambda pair: pair[0].results[0].pd)
    return replace(learner.train(labelled), trained_on=[own.summary() for own in series], evaluation=evaluation)


def left_out_in_turn(projects: list[list[Version]], learner: Learner) -> Evaluation:
    trials = []
    for left_out, versions in enumerate(projects):
        model = learner.train(projects[:left_out] + projects[left_out + 1 :])
        scorers = {model.learner: model, CODE_ONLY: replace(model, full=None)}
        trials += [trial(version, scorers) for version in versions]
    evaluation = assess("with each training project left out in turn", trials)
    assert evaluation
    flagged, precision = evaluation.candidates, evaluation.candidates_restructured / evaluation.candidates
    print(f"{learner.weighting} weights: {flagged:,} of {evaluation.classes:,} flagged, {precision:.1%} restructured")
    for result in evaluation.results:
        print(f"  {result.learner:16} pd {result.pd:.3f}  AUC {result.auc:.3f}", flush=True)
    return evaluation


if __name__ == "__main__":
    main()
