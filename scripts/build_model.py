"""Builds the pretrained model from the training projects, with the weighting that validates best."""

from pathlib import Path

import click
from corpus import corpus
from msgspec.structs import replace

from rehint.model.choices import RESTRUCTURING_LABEL, WEIGHTINGS, learner_name
from rehint.model.file import PRETRAINED_FILE, encode_model
from rehint.project.parallel import Effort
from rehint.project.root import Project
from rehint.project.storage import write_file
from rehint.training.assessment import assess, trial
from rehint.training.learning import Learner
from rehint.training.snapshots import history_series
from rehint.training.versions import Recipe

CODE_ONLY = "code score"


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, path_type=Path))
def main(clones: Path) -> None:
    projects = corpus(clones, "training")
    series = [
        history_series(Project(project.repository.root), Recipe(RESTRUCTURING_LABEL, Effort(), project.commit))
        for project in projects
    ]
    labelled = [own.labelled() for own in series]
    evaluations = {}
    for weighting in WEIGHTINGS:
        trials = []
        for left_out, versions in enumerate(labelled):
            model = Learner(weighting, RESTRUCTURING_LABEL).train(labelled[:left_out] + labelled[left_out + 1 :])
            scorers = {learner_name(weighting): model, CODE_ONLY: replace(model, full=None)}
            trials += [trial(version, scorers) for version in versions]
        evaluation = assess("with each training project left out in turn", trials)
        assert evaluation
        evaluations[weighting] = evaluation
        precision = evaluation.candidates_restructured / evaluation.candidates
        print(f"{weighting} weights: {precision:.1%} of the flagged were restructured")
        for result in evaluation.results:
            print(f"  {result.learner:16} pd {result.pd:.3f}  AUC {result.auc:.3f}")
    best = max(WEIGHTINGS, key=lambda weighting: evaluations[weighting].results[0].pd)
    sources = [replace(own.summary(), name=project.name) for own, project in zip(series, projects, strict=True)]
    model = Learner(best, RESTRUCTURING_LABEL).train(labelled)
    write_file(PRETRAINED_FILE, encode_model(replace(model, trained_on=sources, evaluation=evaluations[best])))
    print(f"Wrote {PRETRAINED_FILE} with {best} weights")


if __name__ == "__main__":
    main()
