"""Asks for the very ranges that developers extracted, each in its file alone."""

from pathlib import Path

from harness import ORACLE, read_tsv

from rehint.git.repository import Repository
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.refactorings.extract_method import extract_method
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import select_lines
from rehint.semantics.file import JavaFile
from rehint.semantics.index import Index
from rehint.syntax.text import decode_losslessly


def refusals_of_real_ranges(clones: Path, data: Path) -> tuple[int, list[str]]:
    rows, refusals, index = read_tsv(data / "refactorings/extractions.tsv"), [], Index()
    with Repository.containing(clones / ORACLE).blobs() as blobs:
        for row in rows:
            text = decode_losslessly(blobs.read(row["before_blob"], MAX_SOURCE_BYTES) or b"")
            file = JavaFile(f"{row['class'].partition('.')[0]}.java", text, index)
            try:
                extract_method(file, select_lines(file.tree, int(row["start_line"]), int(row["end_line"])), "movedOut")
            except Refusal as refusal:
                refusals.append(f"{row['before_blob'][:10]} {row['start_line']}-{row['end_line']}: {refusal}")
    return len(rows), refusals
