"""Times rehint beside bca, lizard, PMD, jscpd, jdtls and PyDriller, in one run.

TOOLS is a conda environment with pmd and jdtls, whose JDK brings the sources to scan. REPOSITORY is a Java project's
clone. npm installs jscpd.
"""

import asyncio
import subprocess
import sys
from pathlib import Path
from statistics import median

import click
from editing_session import PLANNED_FILE, PLANNED_METHOD, SAVED_FILE, editing_session
from harness import FOLDER, REHINT, git, pmd_command, print_table, rehint_json, working_copy
from jdtls import seconds_to_extract
from timing import RUNS, java_base, timed

SAVES = 30
COMMITS = 1000
LIZARD = str(Path(sys.executable).with_name("lizard"))
BCA = str(Path(sys.executable).with_name("bca"))
PMD_RULES = ",".join(
    f"category/java/design.xml/{rule}"
    for rule in ("GodClass", "CyclomaticComplexity", "CognitiveComplexity", "NcssCount")
)
PYDRILLER = """import sys, pydriller
for commit in pydriller.Repository(sys.argv[1], only_commits=sys.argv[2:]).traverse_commits():
    [file.changed_methods for file in commit.modified_files if file.filename.endswith(".java")]"""


def pmd(tools: Path, folder: Path, target: str) -> float:
    options = ("--no-cache", "--no-progress", "--threads=2", f"--rulesets={PMD_RULES}", "--no-fail-on-error")
    return timed(folder, *pmd_command(tools), "check", *options, f"--dir={target}")[0]


def cached(folder: Path, *arguments: str) -> float:
    timed(folder, *REHINT, *arguments, runs=1)
    return timed(folder, *REHINT, *arguments, runs=5)[0]


def compared(work: str, own: float, peer: str, theirs: float) -> list[str]:
    return [work, f"{own:.3f}", peer, f"{theirs:.3f}", f"{theirs / own:.1f}x"]


def jscpd(folder: Path) -> float:
    subprocess.run(["npm", "install", "--silent", "--prefix", folder.parent, "jscpd@5"], check=True)
    return timed(folder, folder.parent / "node_modules/.bin/jscpd", "--silent", "--format=java", ".")[0]


def whole_module(tools: Path, base: Path) -> list[list[str]]:
    uncached = timed(base, *REHINT, "check", "--no-cache", runs=5)[0]
    bca = timed(base, BCA, "check", "--threshold", "cognitive=15", "--no-fail", runs=5)[0]
    lizard, report = timed(base, LIZARD, "-t", "2", "-l", "java")[0], pmd(tools, base, ".")
    metrics = timed(base, *REHINT, "metrics", "--no-cache", "--format=csv")[0]
    fixing = timed(base, *REHINT, "fix", "--all", "--diff", "--no-cache", runs=1)[0]
    peers = {"bca": bca, "lizard": lizard, "PMD": report, "jscpd": jscpd(base)}
    return [
        *(compared("check java.base", uncached, *peer) for peer in peers.items()),
        compared("check java.base, cached", cached(base, "check"), "uncached", uncached),
        compared("metrics java.base", metrics, "lizard", lizard),
        compared("fix --all java.base", fixing, "PMD's report", report),
    ]


async def in_the_editor(tools: Path, base: Path) -> list[list[str]]:
    async with editing_session(base) as session:
        save = (await session.rounds(SAVED_FILE, SAVES))[0]
        plan = (await session.rounds(PLANNED_FILE, SAVES, PLANNED_METHOD))[1]
    return [
        compared("save to diagnostic", save, "PMD", pmd(tools, base, SAVED_FILE)),
        compared("the plan for a 260-line method in the server", plan, "PMD", pmd(tools, base, PLANNED_FILE)),
    ]


def repository_scans(project: Path) -> list[list[str]]:
    uncached, lizard = timed(project, *REHINT, "check", "--no-cache"), timed(project, LIZARD, "-t", "2", "-l", "java")
    one = str(min(project.glob("**/src/main/**/*.java"), key=lambda path: abs(path.stat().st_size - 20_000)))
    cached(project, "check")
    return [
        compared("check the repository, with its history", uncached[0], "lizard", lizard[0]),
        compared(
            "check one file of it, cached", cached(project, "check", one), "lizard", timed(project, LIZARD, one)[0]
        ),
    ]


def cold_extraction(tools: Path, project: Path) -> list[list[str]]:
    """Of the range that `check` puts first."""
    steps = ((hint["path"], hint["first_step"]) for hint in rehint_json(project, "check")["classes"])
    path, step = next((path, step) for path, step in steps if step and step["kind"] == "extract_method")
    lines = step["start_line"], step["end_line"]
    own = timed(project, *REHINT, "fix", path, "--lines={}-{}".format(*lines), "--diff", "--no-cache")[0]
    theirs = median(asyncio.run(seconds_to_extract(tools, project, project / path, *lines)) for _ in range(RUNS))
    return [compared("one extraction in it, from a cold start", own, "jdtls", theirs)]


def history(project: Path) -> list[list[str]]:
    """PyDriller skips merges, so it reads less than rehint does."""
    commits = git(project, "rev-list", "--first-parent", "--reverse", "HEAD").split()[:COMMITS]
    own = timed(project, *REHINT, "mine", "--no-cache", "--until", commits[-1])[0]
    theirs = timed(project, sys.executable, "-c", PYDRILLER, ".", *commits, runs=1)[0]
    return [compared(f"mine its first {len(commits):,} commits", own, "PyDriller", theirs)]


@click.command(help=__doc__)
@click.argument("tools", type=FOLDER)
@click.argument("repository", type=FOLDER)
def main(tools: Path, repository: Path) -> None:
    with java_base(tools) as base:
        project = working_copy(repository, base.parent / "project")
        rows = [*whole_module(tools, base), *asyncio.run(in_the_editor(tools, base))]
        rows += [*repository_scans(project), *history(project), *cold_extraction(tools, project)]
    print_table([["Work", "seconds", "beside", "seconds", "ratio"], *rows])


if __name__ == "__main__":
    main()
