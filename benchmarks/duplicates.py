"""Compares rehint's duplicates with the clones of PMD's CPD, and prints a sample of them to be read.

TOOLS is a conda-forge environment with pmd. Each PROJECT is a working copy.
"""

import os
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import click
from harness import FOLDER, pmd_command, print_table, rehint_json

CLONE_TOKENS = 100
SHARE_IN_ONE_METHOD = 0.8  # CPD's clones often run on into the next method's header
SHARE_COVERED = 0.5


class Clone(NamedTuple):
    path: str
    spans: list[range]  # of lines


def cpd_clones(tools: Path, project: Path, paths: list[str]) -> Iterator[Clone]:
    """Each clone's places in one file."""
    command = [
        *pmd_command(tools),
        "cpd",
        f"--minimum-tokens={CLONE_TOKENS}",
        "--format=xml",
        "--file-list=/dev/stdin",
    ]
    report = subprocess.run(command, cwd=project, input="\n".join(paths).encode(), capture_output=True)
    for duplication in ElementTree.fromstring(report.stdout).iterfind("{*}duplication"):
        spans: dict[str, list[range]] = {}
        for file in duplication.iterfind("{*}file"):
            lines = range(int(file.attrib["line"]), int(file.attrib["endline"]) + 1)
            spans.setdefault(os.path.relpath(project / file.attrib["path"], project), []).append(lines)
        yield from (Clone(path, own) for path, own in spans.items() if len(own) > 1)


def share(span: range, first: int, last: int) -> float:
    return len(range(max(span.start, first), min(span.stop, last + 1))) / len(span)


def within_one_class(clone: Clone, classes: list[Any]) -> Clone | None:
    for java_class in classes:
        methods = [member for member in java_class["members"] if member["kind"] in ("method", "constructor")]
        inside = [
            s for s in clone.spans if any(share(s, m["line"], m["end_line"]) >= SHARE_IN_ONE_METHOD for m in methods)
        ]
        if len(inside) > 1:
            return Clone(clone.path, inside)
    return None


def is_found(clone: Clone, duplicates: list[Any]) -> bool:
    """Duplicates cover at least half of two of its places."""
    places = [place for smell in duplicates for place in smell["places"] if place["path"] == clone.path]
    lines = {line for place in places for line in range(place["start_line"], place["end_line"] + 1)}
    return sum(len(lines.intersection(span)) >= SHARE_COVERED * len(span) for span in clone.spans) > 1


def excerpt(project: Path, path: str, span: range) -> str:
    lines = (project / path).read_text("utf-8", "replace").split("\n")[span.start - 1 : span.stop - 1]
    return "\n".join([f"--- {path}:{span.start}-{span.stop - 1}", *lines])


@click.command(help=__doc__)
@click.argument("tools", type=FOLDER)
@click.argument("projects", type=FOLDER, nargs=-1)
@click.option("--sample", default=0, help="Print the first two places of this many duplicates.")
@click.option("--seed", default=0)
@click.option("--missed", is_flag=True, help="Print the clones that were not found.")
def main(tools: Path, projects: list[Path], sample: int, seed: int, missed: bool) -> None:
    rows, everywhere, outcomes = [["Project", "duplicates", "CPD's clones", "found"]], [], []
    for project in projects:
        checked = rehint_json(project, "check", "--all")["classes"]
        smells = (smell for java_class in checked for smell in java_class["smells"] if smell["kind"] == "duplicate")
        duplicates = list({frozenset((p["path"], p["start_line"]) for p in s["places"]): s for s in smells}.values())
        classes: dict[str, list[Any]] = {java_class["path"]: [] for java_class in checked}
        for java_class in rehint_json(project, "metrics")["classes"]:
            classes.get(java_class["path"], []).append(java_class)
        clones = [within_one_class(clone, classes[clone.path]) for clone in cpd_clones(tools, project, list(classes))]
        found = [(clone, is_found(clone, duplicates)) for clone in clones if clone]
        for clone in (clone for clone, is_hit in found if missed and not is_hit):
            print(
                f"=== Missed, at {[span.start for span in clone.spans]}", excerpt(project, clone.path, clone.spans[0])
            )
        rows.append([project.name, str(len(duplicates)), str(len(found)), str(sum(hit for _, hit in found))])
        everywhere += [(project, smell) for smell in duplicates]
        outcomes += [hit for _, hit in found]
    for number, (project, smell) in enumerate(random.Random(seed).sample(everywhere, sample), 1):
        print(f"=== {number}. {project.name}: {smell['value']} lines in {len(smell['places'])} places")
        for place in smell["places"][:2]:
            print(excerpt(project, place["path"], range(place["start_line"], place["end_line"] + 1)))
    print_table([*rows, ["All", str(len(everywhere)), str(len(outcomes)), f"{sum(outcomes) / len(outcomes):.1%}"]])


if __name__ == "__main__":
    main()
