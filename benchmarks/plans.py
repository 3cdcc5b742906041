"""Runs `rehint fix` on the validation projects, and counts what is left.

CLONES holds the projects of scripts/corpus.tsv at OWNER/NAME. TOOLS is a conda environment with pmd.
"""

import json
import random
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from harness import FOLDER, git, pmd_command, print_table, read_tsv, rehint_json

from rehint.planning.costs import MOST_PARAMETERS

# PMD reports a method at the level, and the limit is to be passed.
RULESET = """<ruleset name="cognitive" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0"><description>-</description>
<rule ref="category/java/design.xml/CognitiveComplexity">
<properties><property name="reportLevel" value="16"/></properties>
</rule></ruleset>"""
SAMPLES_OF_A_PROJECT = 10


def checked_out(clone: Path, commit: str, folder: Path) -> Path:
    git(clone, "clone", "--shared", "--no-checkout", clone, folder)
    git(folder, "sparse-checkout", "set", "--no-cone", "*.java", "pom.xml", "*.gradle", "*.gradle.kts", ".gitignore")
    git(folder, "checkout", commit)
    return folder


def tangled_by_pmd(tools: Path, folder: Path, paths: set[str]) -> int:
    (folder.parent / "rules.xml").write_text(RULESET)
    (folder.parent / "files.txt").write_text("\n".join(str(folder / path) for path in sorted(paths)))
    options = ["-R", "../rules.xml", "--file-list", "../files.txt", "-f", "json", "--no-cache", "--no-progress"]
    report = json.loads(
        subprocess.run([*pmd_command(tools), "check", *options], cwd=folder, capture_output=True).stdout
    )
    return sum(len(file["violations"]) for file in report["files"])


def undo(folder: Path) -> None:
    git(folder, "checkout", ".")
    git(folder, "clean", "--force")


def default_hints(folder: Path, samples: Path | None, seed: int) -> Counter[str]:
    checked = rehint_json(folder, "check")
    before = {(hint["path"], hint["name"]) for hint in checked["classes"]}
    flagged = sorted({(method["path"], method["member"]) for method in checked["methods"]})
    random.Random(seed).shuffle(flagged)
    diffs = (rehint_json(folder, "fix", "--diff", path, "--member", member)["diff"] for path, member in flagged)
    for number, diff in zip(range(SAMPLES_OF_A_PROJECT if samples else 0), filter(None, diffs), strict=False):
        (samples / f"{folder.name}-{number}.patch").write_text(diff)
    rehint_json(folder, "fix", "--yes")
    after = rehint_json(folder, "check")
    again = rehint_json(folder, "fix", "--diff")["applied"]
    undo(folder)
    return Counter(
        hints=len(before),
        hints_gone=len(before - {(hint["path"], hint["name"]) for hint in after["classes"]}),
        methods=len(checked["methods"]),
        methods_after=len(after["methods"]),
        again=len(again),
    )


def everything(tools: Path, folder: Path) -> Counter[str]:
    (folder / "rehint.toml").write_text('sensitivity = "thorough"\nhistory = false\n')
    paths = {found["path"] for found in rehint_json(folder, "check", "--all")["classes"]}
    before = tangled_by_pmd(tools, folder, paths)
    result = rehint_json(folder, "fix", "--all", "--yes")
    methods = [step for step in result["applied"] if step["name"] and step["kind"] != "extract_class"]
    return Counter(step["kind"] for step in result["applied"]) + Counter(
        tangled=before,
        tangled_after=tangled_by_pmd(tools, folder, paths | set(result["files"])),
        new_methods=len(methods),
        crowded=sum(len(step["parameters"]) > MOST_PARAMETERS for step in methods),
        five=sum(len(step["parameters"]) == MOST_PARAMETERS for step in methods),
    )


@click.command(help=__doc__)
@click.argument("clones", type=FOLDER)
@click.argument("tools", type=FOLDER)
@click.option("--samples", type=FOLDER, help="Write random plans for flagged methods here, as patches to review.")
@click.option("--use", default="validation", help="Which rows of scripts/corpus.tsv.")
@click.option("--seed", default=0, help="Of the samples.")
def main(clones: Path, tools: Path, samples: Path | None, use: str, seed: int) -> None:
    counts = {}
    for row in (row for row in read_tsv(Path(__file__).parents[1] / "scripts/corpus.tsv") if row["use"] == use):
        with TemporaryDirectory() as scratch:
            name = row["repository"].partition("/")[2]
            folder = checked_out(clones / row["repository"], row["commit"], Path(scratch) / name)
            counts[name] = default_hints(folder, samples, seed) + everything(tools, folder)
    counts["all"] = sum(counts.values(), Counter[str]())
    columns = sorted(counts["all"].keys() | {"again", "crowded"})
    print_table([["", *counts], *([column, *(str(own[column]) for own in counts.values())] for column in columns)])


if __name__ == "__main__":
    main()
