"""Scores the hints for methods on the yearly snapshots of projects that the shipped model was not trained on.

CLONES holds the projects of scripts/corpus.tsv at OWNER/NAME. DATA holds snapshots.tsv.gz, which names the commits.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from harness import FOLDER, print_table, read_tsv, rehint_json, restructured_after, snapshot_folder

from rehint.model.validation import auc, pd_at_paper_pf
from rehint.training.versions import method_labels

SONAR_LIMIT = 15
COLUMNS = ("probability", "flagged", "in_flagged_class", "cognitive", "lines")


def rows_of(folder: Path) -> Iterator[tuple[tuple[str, str], list[float]]]:
    """Every method of the production code. One that is too small to be scored has probability 0."""
    checked = rehint_json(folder, "check", "--all")
    flagged = {(found["path"], found["name"]): found["flagged"] for found in checked["classes"]}
    scored = {(found["path"], found["line"], found["signature"]): found for found in checked["methods"]}
    for java_class in rehint_json(folder, "metrics")["classes"]:
        path, name = java_class["path"], java_class["name"]
        for member in java_class["members"] if (path, name) in flagged else ():
            hint = scored.get((path, member["line"], member["signature"]), {})
            values = hint.get("probability", 0), hint.get("flagged", 0), flagged[path, name]
            yield (path, f"{name}#{member['signature']}"), [*values, member["cognitive"], member["lines"]]


@click.command(help=__doc__)
@click.argument("clones", type=FOLDER)
@click.argument("data", type=FOLDER)
def main(clones: Path, data: Path) -> None:
    tables = []
    with TemporaryDirectory() as scratch:
        for name, commit in dict.fromkeys((r["repository"], r["commit"]) for r in read_tsv(data / "snapshots.tsv.gz")):
            keys, values = zip(*rows_of(snapshot_folder(clones, name, commit, Path(scratch))), strict=True)
            table = dict(zip(COLUMNS, np.array(values, dtype=float).T, strict=True))
            tables.append(table | {"restructured": method_labels(keys, restructured_after(clones / name, commit)) > 0})
    pooled = {key: np.concatenate([table[key] for table in tables]) for key in tables[0]}
    flagged, sonar = pooled["flagged"] > 0, pooled["cognitive"] > SONAR_LIMIT
    choices = {
        "rehint": flagged,
        "rehint, in classes that are not flagged": flagged & (pooled["in_flagged_class"] == 0),
        "as many of the longest": pooled["lines"] >= np.sort(pooled["lines"])[-flagged.sum()],
        f"cognitive complexity above {SONAR_LIMIT}": sonar,
        "every method": np.ones(len(flagged), dtype=bool),
    }
    rows = [["Flagged by", "methods", "restructured", "times the rule's rate", "promised"]]
    for label, chosen in choices.items():
        rate, promised = pooled["restructured"][chosen].mean(), pooled["probability"][chosen].mean()
        rows.append(
            [
                label,
                f"{chosen.sum():,}",
                f"{rate:.1%}",
                f"{rate / pooled['restructured'][sonar].mean():.2f}",
                f"{promised:.1%}",
            ]
        )
    print_table(rows)
    telling = [table for table in tables if table["restructured"].any()]
    rows = [[f"Mean over {len(telling)} snapshots", "pd at pf 0.13", "AUC"]]
    for key in ("probability", "lines", "cognitive"):
        means = (np.mean([figure(t[key], t["restructured"]) for t in telling]) for figure in (pd_at_paper_pf, auc))
        rows.append([key, *(f"{mean:.3f}" for mean in means)])
    print_table(rows)


if __name__ == "__main__":
    main()
