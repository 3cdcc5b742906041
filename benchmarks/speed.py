"""Times rehint beside lizard, PMD and PyDriller, in one run.

TOOLS is a conda environment with pmd, whose JDK brings the sources to scan. REPOSITORY is a Java project's clone.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from harness import FOLDER, REHINT, git, pmd_command, print_table, working_copy
from lsprotocol import types
from pygls.lsp.client import LanguageClient

RUNS = 3
SAVES = 30
COMMITS = 1000
LIZARD = str(Path(sys.executable).with_name("lizard"))
PMD_RULES = ",".join(
    f"category/java/design.xml/{rule}"
    for rule in ("GodClass", "CyclomaticComplexity", "CognitiveComplexity", "NcssCount")
)
PYDRILLER = """import sys, pydriller
for commit in pydriller.Repository(sys.argv[1], only_commits=sys.argv[2:]).traverse_commits():
    [file.changed_methods for file in commit.modified_files if file.filename.endswith(".java")]"""
# Candidates of 2,000 lines, of which 800 are code; and of 2,500 lines, with a method of 260 that takes many steps.
SAVED_FILE = "java/text/MessageFormat.java"
PLANNED_FILE, PLANNED_METHOD = "java/text/SimpleDateFormat.java", "subFormat("


def timed(folder: Path, *command: str | Path, runs: int = RUNS) -> tuple[float, float]:
    """The median of the seconds, and the peak MB of the largest process, which is never below this one's."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds.append(time.perf_counter() - start)
        # lizard and PMD report their findings with 1 and 4.
        assert os.waitstatus_to_exitcode(status) in (0, 1, 4), command
    return median(seconds), usage.ru_maxrss / 1024


def pmd(tools: Path, folder: Path, target: str) -> float:
    options = ("--no-cache", "--no-progress", "--threads=2", f"--rulesets={PMD_RULES}", "--no-fail-on-error")
    return timed(folder, *pmd_command(tools), "check", *options, f"--dir={target}")[0]


def cached(folder: Path, *arguments: str) -> float:
    timed(folder, *REHINT, *arguments, runs=1)
    return timed(folder, *REHINT, *arguments, runs=5)[0]


def compared(work: str, own: float, peer: str, theirs: float) -> list[str]:
    return [work, f"{own:.3f}", peer, f"{theirs:.3f}", f"{theirs / own:.1f}x"]


async def server_times(folder: Path) -> tuple[float, float]:
    """From saving to the diagnostic, and from asking to the plan's edit. Each round changes the text."""
    client = LanguageClient("benchmark", "0")
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(*REHINT, "serve")
    actions = types.CodeActionClientCapabilities(
        code_action_literal_support=types.ClientCodeActionLiteralOptions(types.ClientCodeActionKindOptions([])),
        data_support=True,
        resolve_support=types.ClientCodeActionResolveOptions(["edit"]),
    )
    capabilities = types.ClientCapabilities(text_document=types.TextDocumentClientCapabilities(code_action=actions))
    await client.initialize_async(types.InitializeParams(capabilities, root_uri=folder.as_uri()))
    await client.protocol.send_request_async("rehint/candidates", {})

    async def rounds(name: str, method: str | None = None) -> tuple[float, float]:
        document, text = types.TextDocumentIdentifier((folder / name).as_uri()), (folder / name).read_text()
        client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(document.uri, "java", 0, text))
        )
        await published.get()
        seconds = []
        for version in range(1, SAVES):
            change = types.TextDocumentContentChangeWholeDocument(f"{text}// {version}")
            versioned = types.VersionedTextDocumentIdentifier(version=version, uri=document.uri)
            start = time.perf_counter()
            client.text_document_did_change(types.DidChangeTextDocumentParams(versioned, [change]))
            client.text_document_did_save(types.DidSaveTextDocumentParams(document))
            while (answer := await published.get()).version != version:
                pass
            shown = time.perf_counter()
            if method:
                hint = next(hint for hint in answer.diagnostics if method in hint.data["name"])
                asked = types.CodeActionParams(document, hint.range, types.CodeActionContext([hint]))
                assert (await client.text_document_code_action_async(asked))[0].edit
            seconds.append((shown - start, time.perf_counter() - shown))
        return median(own[0] for own in seconds), median(own[1] for own in seconds)

    times = (await rounds(SAVED_FILE))[0], (await rounds(PLANNED_FILE, PLANNED_METHOD))[1]
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return times


def scans(tools: Path, base: Path, project: Path) -> list[list[str]]:
    uncached = timed(base, *REHINT, "check", "--no-cache")[0]
    lizard = timed(base, LIZARD, "-t", "2", "-l", "java")[0]
    one = str(max(project.glob("**/src/main/**/*.java"), key=lambda path: -abs(path.stat().st_size - 20_000)))
    cached(project, "check")
    save, plan = asyncio.run(server_times(base))
    return [
        compared("check java.base", uncached, "lizard", lizard),
        compared("check java.base", uncached, "PMD", pmd(tools, base, ".")),
        compared("check java.base, cached", cached(base, "check"), "uncached", uncached),
        compared(
            "metrics java.base", timed(base, *REHINT, "metrics", "--no-cache", "--format=csv")[0], "lizard", lizard
        ),
        compared(
            "check the repository, with its history",
            timed(project, *REHINT, "check", "--no-cache")[0],
            "lizard",
            timed(project, LIZARD, "-t", "2", "-l", "java")[0],
        ),
        compared(
            "check one file of it, cached",
            cached(project, "check", one),
            "lizard",
            timed(project, LIZARD, one, runs=5)[0],
        ),
        compared("save to diagnostic", save, "PMD", pmd(tools, base, SAVED_FILE)),
        compared("the plan for a 260-line method in the server", plan, "PMD", pmd(tools, base, PLANNED_FILE)),
    ]


def history(project: Path) -> list[list[str]]:
    """PyDriller skips merges, so it reads less than rehint does."""
    commits = git(project, "rev-list", "--first-parent", "--reverse", "HEAD").split()[:COMMITS]
    own = timed(project, *REHINT, "mine", "--no-cache", "--until", commits[-1])[0]
    theirs = timed(project, sys.executable, "-c", PYDRILLER, ".", *commits, runs=1)[0]
    return [compared(f"mine its first {len(commits):,} commits", own, "PyDriller", theirs)]


def scaling(base: Path, scratch: Path) -> None:
    rows = [["Scaling", "seconds", "peak MB"]]
    for copies in (1, 10):
        for copy in range(copies):
            shutil.copytree(base / "java", scratch / f"code{copies}/{copy}/java")
        seconds, megabytes = timed(scratch / f"code{copies}", *REHINT, "check", "--no-cache")
        lines = copies * sum(path.read_bytes().count(b"\n") for path in (base / "java").rglob("*.java"))
        rows.append([f"check {lines:,} lines", f"{seconds:.2f}", f"{megabytes:.0f}"])
    for commits in (300, 3000):
        folder = synthetic_history(sorted((base / "java/util").glob("*.java")), commits, scratch / f"history{commits}")
        rows.append([f"mine {commits:,} like commits", f"{timed(folder, *REHINT, 'mine', '--no-cache')[0]:.2f}", ""])
    print_table(rows)


def synthetic_history(files: Sequence[Path], commits: int, folder: Path) -> Path:
    git(folder.parent, "init", "--initial-branch=main", folder)
    stream = []
    for number in range(commits):
        file = files[number % 30]
        text = file.read_text().replace("return ", f"step{number}(); return ", 1).encode("ascii", "replace").decode()
        stream.append(f"commit refs/heads/main\ncommitter B <b@example.org> {number} +0000\ndata 0\n")
        stream.append(f"M 100644 inline {file.name}\ndata {len(text)}\n{text}\n")
    git(folder, "fast-import", given="".join(stream))
    return folder


@click.command(help=__doc__)
@click.argument("tools", type=FOLDER)
@click.argument("repository", type=FOLDER)
def main(tools: Path, repository: Path) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with TemporaryDirectory() as name, zipfile.ZipFile(tools / "lib/jvm/lib/src.zip") as sources:
        scratch = Path(name)
        os.environ["REHINT_CACHE_DIR"] = str(scratch / "cache")
        sources.extractall(scratch, [member for member in sources.namelist() if member.startswith("java.base/")])
        base, project = scratch / "java.base", working_copy(repository, scratch / "project")
        print_table(
            [["Work", "seconds", "beside", "seconds", "ratio"], *scans(tools, base, project), *history(project)]
        )
        scaling(base, scratch)


if __name__ == "__main__":
    main()
