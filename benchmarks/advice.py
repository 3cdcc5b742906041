"""Compares the proposals with what developers really extracted.

CLONES holds the projects of scripts/corpus.tsv at OWNER/NAME. DATA holds refactorings/.
"""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from harness import FOLDER, ORACLE, print_table, read_tsv, rehint_json, write_blobs

from rehint.metrics.outline import outline
from rehint.metrics.source import parse
from rehint.planning.ranges import RangeFinder
from rehint.syntax.text import decode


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


@click.command(help=__doc__)
@click.argument("clones", type=FOLDER)
@click.argument("data", type=FOLDER)
def main(clones: Path, data: Path) -> None:
    with TemporaryDirectory() as scratch:
        extract_method_hits(clones, data, Path(scratch))


if __name__ == "__main__":
    main()
