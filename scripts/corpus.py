"""The open-source projects that the shipped models are built and measured on."""

import csv
from dataclasses import dataclass
from pathlib import Path

from rehint.git.repository import Repository


@dataclass(frozen=True)
class CorpusProject:
    name: str
    repository: Repository
    commit: str


def corpus(clones: Path, use: str) -> list[CorpusProject]:
    """`clones` holds a clone of each project at OWNER/NAME. `use` is training, validation or reference."""
    with Path(__file__).with_name("corpus.tsv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["use"] == use]
    return [
        CorpusProject(row["repository"], Repository.containing(clones / row["repository"]), row["commit"])
        for row in rows
    ]
