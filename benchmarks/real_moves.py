"""Compares the groups that rehint proposes with the methods that developers really moved to another class.

CLONES holds the projects of scripts/corpus.tsv at OWNER/NAME.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from harness import FOLDER, print_table, read_tsv

from rehint.git.repository import Repository
from rehint.history.commits import whole_line
from rehint.history.mining import mine
from rehint.history.restructurings import MOVE_MEMBERS
from rehint.metrics.groups import LEAST_METHODS, Group, OldClass
from rehint.metrics.outline import outline
from rehint.metrics.source import parse
from rehint.planning.extract_class import MOST_GROUPS
from rehint.planning.group_ranking import WEIGHTS, candidates, proposed_groups
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.parallel import Effort
from rehint.syntax.text import decode

RIDGE = 0.3
RANDOM_DRAWS = 50


class Move(NamedTuple):
    moved: set[str]
    old_class: OldClass  # the class before

    def overlap(self, methods: set[str]) -> float:
        return len(self.moved & methods) / len(self.moved | methods)


def read_move(text: str, path: str, class_name: str, moved: set[str]) -> Move:
    source = parse(text)
    owner = next(declared for declared in outline(source, Path(path).name) if declared.name == class_name)
    return Move(moved, OldClass(source, owner))


def real_moves(clones: Path, use: str) -> Iterator[Move]:
    projects = read_tsv(Path(__file__).parents[1] / "scripts/corpus.tsv")
    for project in (row for row in projects if row["use"] == use):
        repository = Repository.containing(clones / project["repository"])
        mined = mine(repository, whole_line(repository, project["commit"]), Effort())
        events = [event for commit in mined for event in commit.restructurings if event.kind == MOVE_MEMBERS]
        with repository.blobs() as blobs:
            for event in (event for event in events if len(set(event.members)) >= LEAST_METHODS):
                text = decode(blobs.read(event.old_blob, MAX_SOURCE_BYTES) or b"")
                yield read_move(text, event.path, event.class_name, set(event.members))


def names_in(group: Group) -> set[str]:
    return {method.name for method in group.methods}


def print_overlap(moves: Sequence[Move]) -> None:
    proposals = [(move, list(islice(proposed_groups(move.old_class), MOST_GROUPS))) for move in moves]
    proposed = [(move, list(map(names_in, groups))) for move, groups in proposals if groups]
    random = np.random.default_rng(0)

    def neighbours(move: Move, size: int) -> set[str]:
        methods = [part.name for part in move.old_class.parts if not part.is_field]
        start = random.integers(len(methods) - size + 1)
        return set(methods[start : start + size])

    overlaps = {
        "rehint": [max(map(move.overlap, groups)) for move, groups in proposed],
        "as many adjacent methods, at random": [
            max(move.overlap(neighbours(move, len(group))) for group in groups)
            for move, groups in proposed * RANDOM_DRAWS
        ],
    }
    title = f"Extract Class: a proposal for {len(proposed)} of {len(moves)} real moves"
    rows = [[name, f"{np.mean(each):.2f}", f"{np.mean(np.array(each) >= 0.5):.0%}"] for name, each in overlaps.items()]
    print_table([[title, "mean Jaccard", "0.5 or more"], *rows])


def print_weights(moves: Sequence[Move]) -> None:
    """Ridge regression. A class with many candidates counts for more, but only by the square root of their number."""
    rows, overlaps, weights = [], [], []
    for move in moves:
        groups = candidates(move.old_class.parts)
        for group, cues in groups.items():
            rows.append([cues[name] for name in WEIGHTS])
            overlaps.append(move.overlap(names_in(group)))
            weights.append(len(groups) ** -0.5)
    weighted = np.array(rows).T * weights
    fitted = np.linalg.solve(weighted @ np.array(rows) + RIDGE * np.eye(len(WEIGHTS)), weighted @ overlaps)
    print_table([["Cue", "Weight"], *([name, f"{value:.3f}"] for name, value in zip(WEIGHTS, fitted, strict=True))])


@click.command(help=__doc__)
@click.argument("clones", type=FOLDER)
@click.option("--fit", is_flag=True, help="Fit the weights of planning/group_ranking.py on the training projects.")
def main(clones: Path, fit: bool) -> None:
    if fit:
        print_weights(list(real_moves(clones, "training")))
    else:
        print_overlap(list(real_moves(clones, "validation")))


if __name__ == "__main__":
    main()
