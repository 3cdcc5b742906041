"""Builds the ranker of Extract Method ranges from the training projects' real extractions and inlined methods."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
import msgspec
import numpy as np
from corpus import CorpusProject, corpus
from fit_network import Choice, fit_network
from inlined_methods import inlined_methods, is_called_elsewhere
from real_extractions import RealExtraction, real_extractions

from rehint.model.validation import Floats
from rehint.planning.ranges import RangeFinder
from rehint.planning.ranker import RANKER_FILE, Ranker, lines_of_tolerance
from rehint.planning.signals import Signals
from rehint.project.storage import write_file
from rehint.refactorings.outcome import Refusal

STEPS = 1500
DECAY = 0.008
WEIGHT_OF_AN_INLINED_METHOD = 0.3
MERIT_OF_A_NEAR_MISS = 0.75
MOST_LINES_OF_A_HOST = 400
MOST_CHARACTERS_TO_INLINE_IN = 60_000


class Example(NamedTuple):
    inputs: list[str]
    choice: Choice


def examples_of(project: CorpusProject) -> Iterator[Example]:
    for extraction in real_extractions(project):
        yield from example_for(extraction, 1.0)
    # Code that is called twice would have stood twice, and inlining it once hides that.
    for extraction in inlined_methods(project):
        if not is_called_elsewhere(extraction) and len(extraction.text) < MOST_CHARACTERS_TO_INLINE_IN:
            yield from example_for(extraction, WEIGHT_OF_AN_INLINED_METHOD)


def example_for(extraction: RealExtraction, weight: float) -> Iterator[Example]:
    with suppress(Refusal):
        file, boundary = extraction.opened()
        host = boundary.flow.member.member
        if file.tree.flaw or host.last_line - host.line > MOST_LINES_OF_A_HOST:
            return
        ranges = list(RangeFinder(file, host).ranges())
        is_real = np.array([found.statements == boundary.statements for found in ranges], dtype=float)
        if len(ranges) > 1 and is_real.any():
            signals = Signals(file).of(host, ranges)
            edges = np.array([(found.start_line, found.end_line) for found in ranges])
            merit = merit_of(is_real, edges, host.last_line - (host.field("name") or host).line + 1)
            yield Example(list(signals), Choice(np.array(list(signals.values()), np.float16).T, merit, weight))


def merit_of(is_real: Floats, edges: Floats, host_lines: int) -> Floats:
    is_near = np.abs(edges - edges[is_real.argmax()]).sum(axis=1) <= lines_of_tolerance(host_lines)
    return np.maximum(is_real, MERIT_OF_A_NEAR_MISS * is_near)


def fit_and_write(examples: Sequence[Example]) -> None:
    network = fit_network(examples[0].inputs, [example.choice for example in examples], STEPS, DECAY)
    write_file(RANKER_FILE, msgspec.json.encode(Ranker(network)) + b"\n")


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, path_type=Path))
def main(clones: Path) -> None:
    fit_and_write([example for project in corpus(clones, "training") for example in examples_of(project)])


if __name__ == "__main__":
    main()
