from collections.abc import Sequence
from pathlib import Path

import click
import msgspec

from rehint.cli import console, options
from rehint.errors import RehintError
from rehint.model.choices import WEIGHTINGS
from rehint.project.parallel import Effort
from rehint.reports.training_text import bias_lines, forward_lines, label_text, paper_lines, source_lines
from rehint.training.forward import evaluate_forward, learner_for
from rehint.training.paper import evaluate_paper
from rehint.training.sources import read_sources
from rehint.training.versions import Recipe


@click.command()
@options.paths("sources")
@click.option(
    "--protocol",
    type=click.Choice(("forward", "paper"), case_sensitive=False),
    help="Forward in time, or cross-validation within each version. Default: forward, given two labelled versions.",
)
@options.output_format("text", "json")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="For the folds of the paper's protocol.")
@options.until
@options.label
@options.label_column
@options.effort
def evaluate(
    sources: Sequence[Path],
    protocol: str | None,
    output_format: str,
    seed: int,
    until: str | None,
    label: str | None,
    label_column: str | None,
    effort: Effort,
) -> None:
    """Measure the learners beside their baselines. SOURCES are as for train."""
    is_paper = protocol == "paper"
    series = read_sources(sources, Recipe(label, effort, until, label_column, design=is_paper, since_first=is_paper))
    if is_paper or (protocol is None and sum(len(own.labelled()) for own in series) == 1):
        paper = evaluate_paper(series, seed, effort.progress)
        document, lines = {"protocol": "paper", **msgspec.to_builtins(paper)}, paper_lines(paper)
    elif forward := evaluate_forward(series, [learner_for(series, weighting) for weighting in WEIGHTINGS]):
        document, lines = {"protocol": "forward", **msgspec.to_builtins(forward)}, forward_lines(forward)
    else:
        raise RehintError(
            "the history is too thin to test forward in time: that takes two labelled versions with refactored "
            "classes; give a longer history, or use --protocol paper"
        )
    if output_format == "json":
        console.write_json(document | {"label": label_text(series[0]), "sources": [own.summary() for own in series]})
    else:
        console.write_lines([*source_lines(series), *bias_lines(series), *lines])
