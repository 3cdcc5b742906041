"""Compares the ranges and names that rehint proposes with what developers really extracted.

CLONES holds the projects of scripts/corpus.tsv at OWNER/NAME. DATA holds refactorings/.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

sys.path.append(str(Path(__file__).parents[1] / "scripts"))

import click
import numpy as np
from corpus import corpus
from harness import FOLDER, ORACLE, print_table, read_tsv, rehint_json, write_blobs
from real_extractions import (
    RealExtraction,
    likeness,
    methods_in,
    name_f1,
    operands_of,
    real_extractions,
    says_something_new,
)

from rehint.git.repository import Repository
from rehint.planning.members import name_of
from rehint.planning.naming import names_for_statements
from rehint.planning.naming.english import words_in
from rehint.planning.ranges import RangeFinder
from rehint.planning.ranker import lines_of_tolerance
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import select_lines
from rehint.semantics.file import JavaFile
from rehint.semantics.index import Index
from rehint.syntax.text import decode
from rehint.syntax.tree import SourceTree
from rehint.syntax.words import words_of

LEAST_LIKENESS = 0.6  # of a confirmed range to the new method that it became
GOOD_QUALITY = 0.7


class Named(NamedTuple):
    is_new: bool  # the developer's name is not the host's again
    quality: float
    first: float  # the F1 of each
    best_of_three: float
    host: float


def print_ranks(clones: Path, data: Path, scratch: Path) -> None:
    rows, index = read_tsv(data / "refactorings/extractions.tsv"), Index()
    write_blobs(clones / ORACLE, {scratch / f"B{row['before_blob']}.java": row["before_blob"] for row in rows})
    ranked = defaultdict(list)
    paths = [path.name for path in scratch.iterdir()]
    for found in rehint_json(scratch, "suggest", "--all", *paths)["suggestions"]:
        if found["kind"] == "extract_method":
            ranked[found["path"], found["member_line"]].append((found["start_line"], found["end_line"]))
    proposers = {
        "rehint": lambda path, line: ranked[path.name, line],
        "the largest block first": lambda path, line: largest_blocks(path, line, index),
    }
    table = [[f"{len(rows)} confirmed ranges", "first", "first three", "first five"]]
    for name, propose in proposers.items():
        hits = []
        for row in rows:
            tolerance = lines_of_tolerance(int(row["host_lines"]))
            ranges = propose(scratch / f"B{row['before_blob']}.java", int(row["member_line"]))
            close = [abs(a - int(row["start_line"])) + abs(b - int(row["end_line"])) <= tolerance for a, b in ranges]
            hits.append([any(close[:first]) for first in (1, 3, 5)])
        table.append([name, *(f"{share:.1%}" for share in np.mean(hits, axis=0))])
    print_table(table)


def largest_blocks(path: Path, member_line: int, index: Index) -> list[tuple[int, int]]:
    """The single statements and whole blocks that could be extracted."""
    file = JavaFile(path.name, decode(path.read_bytes()), index)
    hosts = [method for method in methods_in(file.tree.root) if method.part("name").line == member_line]
    ranges = [found for host in hosts for found in RangeFinder(file, host).ranges()]
    blocks = [(r.start_line, r.end_line) for r in ranges if len(r.statements) in (1, len(r.run.statements))]
    return sorted(blocks, key=lambda block: block[0] - block[1])


def confirmed_extractions(clones: Path, data: Path) -> Iterator[RealExtraction]:
    """Each with the name of the new method in its file that is most like it."""
    later = {row["before_blob"]: row["after_blob"] for row in read_tsv(data / "refactorings/restructurings.tsv")}
    with Repository.containing(clones / ORACLE).blobs() as blobs:
        for row in read_tsv(data / "refactorings/extractions.tsv"):
            versions = (row["before_blob"], later.get(row["before_blob"], row["before_blob"]))
            before, after = (SourceTree(decode(blobs.read(blob, MAX_SOURCE_BYTES) or b"")) for blob in versions)
            old = {(method.name, len(method.parameters)) for method in methods_in(before.root)}
            new = [m for m in methods_in(after.root) if (m.name, len(m.parameters)) not in old and not m.is_constructor]
            with suppress(Refusal):
                statements = select_lines(before, int(row["start_line"]), int(row["end_line"])).statements
                moved = sum(map(operands_of, statements), Counter())
                alike, name = max(
                    ((likeness(moved, operands_of(m.part("body"))), m.name) for m in new), default=(0, "")
                )
                if alike >= LEAST_LIKENESS:
                    yield RealExtraction("A.java", before.text, statements[0].start, statements[-1].end, name)


def named(extractions: Sequence[RealExtraction]) -> Iterator[Named]:
    """Those that rehint could extract. One that it finds no name for scores 0."""
    for extraction in extractions:
        with suppress(Refusal):
            file, boundary = extraction.opened()
            naming, host = names_for_statements(file, boundary), name_of(boundary.flow.member.member)
            real = words_of(extraction.name)
            scores = [name_f1(words_of(name), real) for name in naming.names[:3]] or [0.0]
            is_new = says_something_new(words_in(extraction.name), words_in(host))
            yield Named(is_new, naming.quality, scores[0], max(scores), name_f1(words_of(host), real))


def print_names(title: str, extractions: Sequence[RealExtraction]) -> None:
    rows = list(named(extractions))
    groups = {
        "all": rows,
        "with a name of their own": [row for row in rows if row.is_new],
        "of those, with a good quality": [row for row in rows if row.is_new and row.quality >= GOOD_QUALITY],
        "of those, the rest": [row for row in rows if row.is_new and row.quality < GOOD_QUALITY],
    }
    table = [[title, "ranges", "F1 of the first name", "of the best of three", "of the host's name"]]
    for name, group in groups.items():
        table.append([name, str(len(group)), *(f"{mean:.3f}" for mean in np.mean(group, axis=0)[2:])])
    print_table(table)


@click.command(help=__doc__)
@click.argument("clones", type=FOLDER)
@click.argument("data", type=FOLDER)
def main(clones: Path, data: Path) -> None:
    with TemporaryDirectory() as scratch:
        print_ranks(clones, data, Path(scratch))
    print_names("Confirmed extractions", list(confirmed_extractions(clones, data)))
    mined = [extraction for project in corpus(clones, "validation") for extraction in real_extractions(project)]
    print_names("Mined in the validation projects", mined)


if __name__ == "__main__":
    main()
