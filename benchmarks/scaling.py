"""Times rehint on a job and on ten times that job, and watches the server's memory.

TOOLS is a conda environment whose JDK brings the sources.
"""

import asyncio
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

import click
from editing_session import PLANNED_FILE, PLANNED_METHOD, editing_session
from harness import FOLDER, REHINT, git, print_table
from timing import java_base, timed

PLANS = 100
PARAGRAPH = """        // Count the {0} orders
        for (Order order : store.{0}Orders()) {{
            if (order.isPaid{0}() && order.size() > limit) {{
                report.addLarge{0}(order);
            }} else if (order.isEmpty()) {{
                report.addEmpty{0}(order);
            }}
            report.count{0}(order.size());
        }}
"""

Measured = tuple[float, float]  # seconds and MB


def code(base: Path, folder: Path, copies: int) -> Measured:
    for copy in range(copies):
        shutil.copytree(base / "java", folder / f"{copy}/java")
    return timed(folder, *REHINT, "check", "--no-cache")


def commits(base: Path, folder: Path, count: int) -> Measured:
    return timed(
        synthetic_history(sorted((base / "java/util").glob("*.java")), count, folder), *REHINT, "mine", "--no-cache"
    )


def moved_files(base: Path, folder: Path, count: int) -> Measured:
    """Each is edited too, so that neither git nor the gate knows it by its content."""
    texts = [path.read_text() for path in sorted((base / "java/util/zip").glob("*.java"))]
    git(folder.parent, "init", "--initial-branch=main", folder)
    for place, edit in (("old", "return "), ("new", "step(); return ")):
        shutil.rmtree(folder / "old", ignore_errors=True)
        (folder / place).mkdir()
        for number in range(count):
            text = texts[number % len(texts)].replace("return ", edit, 1)
            (folder / place / f"File{number}.java").write_text(f"{text}// {number}")
        git(folder, "add", "--all")
        git(folder, "commit", "--message", place)
    return timed(folder, *REHINT, "check", "--since=HEAD~", "--no-cache")


def method_lines(_: Path, folder: Path, lines: int) -> Measured:
    nouns = (
        "".join(chr(ord("a") + int(digit)) for digit in str(number)).title() + "x" for number in range(lines // 10)
    )
    body = "\n".join(map(PARAGRAPH.format, nouns))
    folder.mkdir()
    (folder / "A.java").write_text(
        f"class A {{\n    void count(Store store, Report report, int limit) {{\n{body}    }}\n}}\n"
    )
    return timed(folder, *REHINT, "fix", "--all", "--diff", "--no-cache")


def synthetic_history(files: Sequence[Path], commits: int, folder: Path) -> Path:
    git(folder.parent, "init", "--initial-branch=main", folder)
    with subprocess.Popen(["git", "fast-import", "--quiet"], cwd=folder, stdin=subprocess.PIPE, text=True) as importer:
        for number in range(commits):
            file = files[number % 30]
            text = (
                file.read_text().replace("return ", f"step{number}(); return ", 1).encode("ascii", "replace").decode()
            )
            importer.stdin.write(f"commit refs/heads/main\ncommitter B <b@example.org> {number} +0000\ndata 0\n")
            importer.stdin.write(f"M 100644 inline {file.name}\ndata {len(text)}\n{text}\n")
    return folder


JOBS: dict[str, tuple[Callable[[Path, Path, int], Measured], int]] = {
    "check, copies of 750,000 lines": (code, 1),
    "mine, commits": (commits, 300),
    "the gate, moved files": (moved_files, 300),
    "fix, lines of a method": (method_lines, 300),
}


async def server_memory(base: Path) -> list[list[str]]:
    rows = [["Plans made by the server", "MB"]]
    async with editing_session(base) as session:
        for done in range(PLANS, 4 * PLANS, PLANS):
            await session.rounds(PLANNED_FILE, PLANS, PLANNED_METHOD)
            rows.append([str(done), f"{session.megabytes:.0f}"])
    return rows


@click.command(help=__doc__)
@click.argument("tools", type=FOLDER)
def main(tools: Path) -> None:
    rows = [["Job", "size", "seconds", "ten times that", "ratio", "peak MB"]]
    with java_base(tools) as base:
        for name, (job, size) in JOBS.items():
            small, large = (job(base, base.parent / f"{job.__name__}{n}", n) for n in (size, 10 * size))
            times = f"{small[0]:.2f}", f"{large[0]:.2f}", f"{large[0] / small[0]:.1f}x"
            rows.append([name, str(size), *times, f"{large[1]:.0f}"])
        print_table(rows)
        print_table(asyncio.run(server_memory(base)))


if __name__ == "__main__":
    main()
