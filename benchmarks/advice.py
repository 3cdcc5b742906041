"""Compares the proposals with what developers really extracted and moved.

CLONES holds the projects of scripts/corpus.tsv at OWNER/NAME. DATA holds refactorings/.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from harness import FOLDER, ORACLE, print_table, read_tsv, rehint_json, write_blobs

from rehint.git.repository import Repository
from rehint.history.commits import whole_line
from rehint.history.mining import mine
from rehint.history.restructurings import MOVE_MEMBERS
from rehint.metrics.class_graph import parts_of
from rehint.metrics.outline import outline
from rehint.metrics.source import parse
from rehint.planning.extract_class import clean_groups
from rehint.planning.ranges import RangeFinder
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.parallel import Effort
from rehint.syntax.text import decode

LEAST_METHODS_MOVED = 3
PROPOSALS = 2


def extract_method_hits(clones: Path, data: Path, scratch: Path) -> None:
    rows = read_tsv(data / "refactorings/extractions.tsv")
    write_blobs(clones / ORACLE, {scratch / f"B{row['before_blob']}.java": row["before_blob"] for row in rows})
    ranked = defaultdict(list)
    for found in rehint_json(scratch, "suggest", "--all", *(path.name for path in scratch.iterdir()))["suggestions"]:
        if found["kind"] == "extract_method":
            ranked[found["path"], found["member_line"]].append((found["start_line"], found["end_line"]))
    proposers = {
        "rehint": lambda path, line: ranked[path.name, line],
        "the largest block first": largest_blocks,
    }
    table = [[f"Extract Method: {len(rows)} real ranges", "first", "first three", "first five"]]
    for name, propose in proposers.items():
        hits = []
        for row in rows:
            tolerance = max(1, round(0.03 * int(row["host_lines"])))
            ranges = propose(scratch / f"B{row['before_blob']}.java", int(row["member_line"]))
            close = [abs(a - int(row["start_line"])) + abs(b - int(row["end_line"])) <= tolerance for a, b in ranges]
            hits.append([any(close[:first]) for first in (1, 3, 5)])
        table.append([name, *(f"{share:.1%}" for share in np.mean(hits, axis=0))])
    print_table(table)


def largest_blocks(path: Path, member_line: int) -> list[tuple[int, int]]:
    """The single statements and whole blocks that could be extracted."""
    source = parse(decode(path.read_bytes()))
    hosts = [(owner, m) for owner in outline(source, path.name) for m in owner.members if m.line == member_line]
    ranges = [found for owner, member in hosts for found in RangeFinder(source, owner, member).ranges()]
    blocks = [(r.start_line, r.end_line) for r in ranges if len(r.statements) in (1, len(r.run.statements))]
    return sorted(blocks, key=lambda block: block[0] - block[1])


def real_moves(clones: Path) -> Iterator[tuple[set[str], list[set[str]], list[str]]]:
    """The methods that moved, the proposed groups, and all of the class's methods in order."""
    projects = read_tsv(Path(__file__).parents[1] / "scripts/corpus.tsv")
    for project in (row for row in projects if row["use"] == "validation"):
        repository = Repository.containing(clones / project["repository"])
        mined = mine(repository, whole_line(repository, project["commit"]), Effort())
        events = [event for commit in mined for event in commit.restructurings if event.kind == MOVE_MEMBERS]
        with repository.blobs() as blobs:
            for event in (event for event in events if len(set(event.members)) >= LEAST_METHODS_MOVED):
                source = parse(decode(blobs.read(event.old_blob, MAX_SOURCE_BYTES) or b""))
                owner = next(own for own in outline(source, Path(event.path).name) if own.name == event.class_name)
                parts = parts_of(source, owner)
                groups = [{part.name for part in group.parts if not part.is_field} for group in clean_groups(parts)]
                yield set(event.members), groups[:PROPOSALS], [part.name for part in parts if not part.is_field]


def extract_class_overlap(clones: Path) -> None:
    moves = list(real_moves(clones))
    proposed = [move for move in moves if move[1]]
    random = np.random.default_rng(0)

    def overlap(moved: set[str], groups: list[set[str]]) -> float:
        return max(len(moved & group) / len(moved | group) for group in groups)

    def neighbours(methods: list[str], size: int) -> set[str]:
        start = random.integers(len(methods) - size + 1)
        return set(methods[start : start + size])

    overlaps = {
        "rehint": [overlap(moved, groups) for moved, groups, _ in proposed],
        "as many adjacent methods, at random": [
            overlap(moved, [neighbours(methods, len(group)) for group in groups])
            for moved, groups, methods in proposed * 50
        ],
    }
    title = f"Extract Class: a proposal for {len(proposed)} of {len(moves)} real moves"
    rows = [[name, f"{np.mean(own):.2f}", f"{np.mean(np.array(own) >= 0.5):.0%}"] for name, own in overlaps.items()]
    print_table([[title, "mean Jaccard", "0.5 or more"], *rows])


@click.command(help=__doc__)
@click.argument("clones", type=FOLDER)
@click.argument("data", type=FOLDER)
def main(clones: Path, data: Path) -> None:
    with TemporaryDirectory() as scratch:
        extract_method_hits(clones, data, Path(scratch))
    extract_class_overlap(clones)


if __name__ == "__main__":
    main()
