"""Scores the shipped model and the miner on data that neither was built on.

CLONES holds the projects of scripts/corpus.tsv at OWNER/NAME. DATA holds snapshots.tsv.gz and refactorings/.
"""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from harness import (
    FOLDER,
    ORACLE,
    git,
    print_table,
    read_tsv,
    rehint_json,
    restructured_after,
    snapshot_folder,
    write_blobs,
)

from rehint.model.validation import auc, pd_at_paper_pf

Snapshots = dict[tuple[str, str], list[dict[str, str]]]


def score_snapshots(clones: Path, snapshots: Snapshots, scratch: Path) -> None:
    tables = []
    for (name, commit), rows in snapshots.items():
        folder = snapshot_folder(clones, name, commit, scratch)
        found = {(c["path"], c["name"]): c for c in rehint_json(folder, "check", "--all")["classes"]}
        scored = [found.get((row["path"], row["class"]), {}) for row in rows]
        table = {key: [own.get(key, 0) for own in scored] for key in ("probability", "code_probability", "flagged")}
        table |= {key: [int(row[key]) for row in rows] for key in ("loc", "pmd", "restructured")}
        tables.append({key: np.array(values, dtype=float) for key, values in table.items()})
    scorers = {"rehint": "probability", "rehint, code score": "code_probability", "lines of code": "loc"}
    means = {
        name: [np.mean([figure(t[key], t["restructured"] > 0) for t in tables]) for figure in (pd_at_paper_pf, auc)]
        for name, key in scorers.items()
    }
    print_table(
        [
            [f"Mean over {len(tables)} snapshots", "pd at pf 0.13", "AUC"],
            *([n, f"{pd:.3f}", f"{area:.3f}"] for n, (pd, area) in means.items()),
        ]
    )
    pooled = {key: np.concatenate([table[key] for table in tables]) for key in tables[0]}
    flagged = pooled["flagged"] > 0
    largest = pooled["loc"] >= np.sort(pooled["loc"])[-flagged.sum()]
    rows = [["Flagged by", "share of classes", "restructured", "promised"]]
    for name, chosen in {"rehint": flagged, "lines of code": largest, "PMD": pooled["pmd"] > 0}.items():
        promised = f"{pooled['probability'][chosen].mean():.1%}" if name == "rehint" else ""
        rows.append([name, f"{chosen.mean():.1%}", f"{pooled['restructured'][chosen].mean():.1%}", promised])
    print_table(rows)


def compare_labels(clones: Path, snapshots: Snapshots) -> None:
    ours, theirs = set(), set()
    for (name, commit), rows in snapshots.items():
        restructured = restructured_after(clones / name, commit)
        ours |= {(commit, row["path"], row["class"]) for row in rows if (row["path"], row["class"]) in restructured}
        theirs |= {(commit, row["path"], row["class"]) for row in rows if row["restructured"] == "1"}
    print_table(
        [
            ["Reference labels that the miner covers", f"{len(ours & theirs) / len(theirs):.1%}"],
            ["The miner's labels for each of those", f"{len(ours) / len(theirs):.2f}"],
        ]
    )


def measure_recall(clones: Path, data: Path, scratch: Path) -> None:
    """Replays each confirmed change as two commits, and mines them with the command line."""
    rows = [row for row in read_tsv(data / "refactorings/restructurings.tsv") if row["kind"] == "extract_method"]
    ranged = {(row["commit"], row["class"]) for row in read_tsv(data / "refactorings/extractions.tsv")}
    folder = scratch / "replay"
    git(scratch, "init", folder)
    paths = [f"{index}/src/main/java/{Path(row['path']).name}" for index, row in enumerate(rows)]
    for path, row in zip(paths, rows, strict=True):
        for side in ("before_blob", "after_blob"):
            write_blobs(clones / ORACLE, {folder / path: row[side]})
            git(folder, "add", path)
            git(folder, "commit", "--allow-empty", "-m", side)
    events = {(e["path"], e["class"]) for e in rehint_json(folder, "mine")["events"] if e["kind"] == "extract_method"}
    found = np.array([(path, row["class"]) in events for path, row in zip(paths, rows, strict=True)])
    has_range = np.array([(row["commit"], row["class"]) in ranged for row in rows])
    groups = {"of three lines or more": found[has_range], "all": found}
    print_table(
        [
            ["Confirmed Extract Method", "classes", "recall"],
            *([n, str(len(g)), f"{g.mean():.1%}"] for n, g in groups.items()),
        ]
    )


@click.command(help=__doc__)
@click.argument("clones", type=FOLDER)
@click.argument("data", type=FOLDER)
def main(clones: Path, data: Path) -> None:
    snapshots: Snapshots = defaultdict(list)
    for row in read_tsv(data / "snapshots.tsv.gz"):
        snapshots[row["repository"], row["commit"]].append(row)
    with TemporaryDirectory() as scratch:
        score_snapshots(clones, snapshots, Path(scratch))
        compare_labels(clones, snapshots)
        measure_recall(clones, data, Path(scratch))


if __name__ == "__main__":
    main()
