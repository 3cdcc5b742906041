"""Builds the ranker of Extract Method ranges from the extractions mined in the training projects."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import msgspec
import numpy as np
from corpus import CorpusProject, corpus

from rehint.history.commits import first_parent_line
from rehint.history.methods import Method, methods_by_class
from rehint.history.mining import mine
from rehint.history.restructurings import EXTRACT_METHOD, Restructuring
from rehint.metrics import tokens
from rehint.metrics.outline import outline
from rehint.metrics.source import parse
from rehint.model.validation import Floats
from rehint.planning.ranges import Range, RangeFinder
from rehint.planning.ranker import RANKER_FILE, Ranker
from rehint.planning.signals import Signals
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.parallel import Effort
from rehint.project.storage import write_file
from rehint.syntax.text import decode, split_lines

LEAST_LIKENESS = 0.8
MOST_EVENTS_OF_A_COMMIT = 5  # a sweeping change repeats one decision
HIDDEN_UNITS = 32
STEPS = 1500
BATCH = 64
LEARNING_RATE = 0.01
DECAY = 0.008
FOLDS = 4
# The advice benchmark scores the ranker on these commits of mockito and netty.
HELD_OUT = {
    "3e910ea990e61b29ec76d8b47a6d1b1607d9da3f",
    "917352266b61870c47a7da97965778f0288d50cb",
    "9d347ffb91f34933edb7b1124f6b70c3fc52e220",
}

Example = tuple[Floats, int]  # the signals of a method's ranges, and the index of the extracted one


def extracted_range(host: Method, helper: Method, ranges: Sequence[Range]) -> int | None:
    """The index of the range that became `helper`, if one clearly did."""

    def likeness(index: int) -> float:
        found = ranges[index]
        held = Counter(tokens.operands(found.code(host.source)))
        if found.result:  # the new method names it once more, to return it
            held[found.result.name.encode()] += 1
        return 2 * (held & helper.operands).total() / max(1, held.total() + helper.operands.total())

    plausible = [i for i, found in enumerate(ranges) if found.span <= 3 * helper.lines]
    best = max(plausible, key=likeness, default=None)
    return best if best is not None and likeness(best) >= LEAST_LIKENESS else None


def examples_in(event: Restructuring, before: str, after: str) -> Iterator[Example]:
    source = parse(before)
    written = methods_by_class(after, "") or {}
    helpers = [method for own in written.values() for method in own.methods if method.name in event.targets]
    for owner in outline(source, ""):
        for member in owner.members:
            if (owner.name, member.line) != (event.class_name, event.member_line):
                continue
            ranges = list(RangeFinder(source, owner, member).ranges())
            chosen = {extracted_range(Method(source, member), helper, ranges) for helper in helpers} - {None}
            if len(ranges) > 1 and chosen:
                signals = Signals(source, split_lines(before)).of(member, ranges)
                yield from ((signals, index) for index in sorted(chosen))


def examples_of(project: CorpusProject) -> list[Example]:
    commits = [c for c in first_parent_line(project.repository, project.commit) if c.id not in HELD_OUT]
    examples = []
    with project.repository.blobs() as blobs:
        for mined in mine(project.repository, commits, Effort(jobs=1)):
            events = [event for event in mined.restructurings if event.kind == EXTRACT_METHOD]
            for event in events[:MOST_EVENTS_OF_A_COMMIT]:
                texts = (decode(blobs.read(blob, MAX_SOURCE_BYTES) or b"") for blob in (event.old_blob, event.new_blob))
                examples += examples_in(event, *texts)
    return examples


def fit(examples: Sequence[Example]) -> Ranker:
    """Maximises the softmax probability of each extracted range among its method's, with Adam."""
    random = np.random.default_rng(0)
    everything = np.concatenate([signals for signals, _ in examples])
    centre, scale = everything.mean(axis=0), np.maximum(everything.std(axis=0), 0.3)
    inputs = [np.c_[np.ones(len(signals)), (signals - centre) / scale] for signals, _ in examples]
    weights = [
        random.normal(0, 0.05, (inputs[0].shape[1], HIDDEN_UNITS)),
        random.normal(0, 0.3, HIDDEN_UNITS),
    ]
    moments = [[np.zeros_like(w), np.zeros_like(w)] for w in weights]
    for step in range(1, STEPS + 1):
        batch = random.choice(len(examples), BATCH)
        rows = np.concatenate([inputs[index] for index in batch])
        sizes = [len(inputs[index]) for index in batch]
        starts = np.cumsum([0, *sizes[:-1]])
        hidden = np.tanh(rows @ weights[0])
        odds = np.exp(hidden @ weights[1])
        error = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        error[starts + [examples[index][1] for index in batch]] -= 1
        gradients = rows.T @ (np.outer(error, weights[1]) * (1 - hidden**2)), hidden.T @ error
        for weight, gradient, moment, decay in zip(weights, gradients, moments, (10 * DECAY, DECAY), strict=True):
            slope = gradient / BATCH + decay * weight
            moment[:] = 0.9 * moment[0] + 0.1 * slope, 0.99 * moment[1] + 0.01 * slope**2
            rate = LEARNING_RATE * (1 - step / STEPS)
            weight -= rate * moment[0] / (np.sqrt(moment[1] / (1 - 0.99**step)) + 1e-8)
    unscaled = weights[0][1:] / scale[:, None]
    hidden_layer = np.vstack([weights[0][0] - centre @ unscaled, unscaled])
    return Ranker(hidden_layer.round(4).tolist(), weights[1].round(4).tolist())


def held_out_ranks(by_project: Sequence[list[Example]]) -> Floats:
    ranks = []
    for fold in range(FOLDS):
        ranker = fit([e for index, examples in enumerate(by_project) if index % FOLDS != fold for e in examples])
        for signals, chosen in (example for examples in by_project[fold::FOLDS] for example in examples):
            scores = ranker.scores(signals)
            ranks.append((scores > scores[chosen]).sum())
    return np.array(ranks)


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, path_type=Path))
def main(clones: Path) -> None:
    projects = corpus(clones, "training")
    with ProcessPoolExecutor() as pool:
        by_project = list(pool.map(examples_of, projects))
    ranks = held_out_ranks(by_project)
    print(f"{len(ranks)} extractions; with whole projects left out, the exact range is")
    print(f"first in {(ranks < 1).mean():.1%} and among the first three in {(ranks < 3).mean():.1%}")
    ranker = fit([example for examples in by_project for example in examples])
    write_file(RANKER_FILE, msgspec.json.encode(ranker) + b"\n")


if __name__ == "__main__":
    main()
