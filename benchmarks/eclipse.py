"""Asks Eclipse's jdtls to extract ranges that rehint suggests for a real project.

TOOLS is a conda environment with jdtls. SOURCES is a source root that compiles with the JDK alone.
"""

import asyncio
import random
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from harness import FOLDER, rehint_json

from rehint.project.scan import source_text
from rehint.syntax.locate import Locator

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from jdtls import jdtls

RANGES = 300
PROJECT = """<projectDescription><name>sources</name>
<natures><nature>org.eclipse.jdt.core.javanature</nature></natures></projectDescription>"""
CLASSPATH = """<classpath><classpathentry kind="src" path="src"/><classpathentry kind="output" path="bin"/>
<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/></classpath>"""


async def count_accepted(tools: Path, folder: Path) -> int:
    suggested = [
        own for own in rehint_json(folder, "suggest", "--all", "src")["suggestions"] if own["kind"] == "extract_method"
    ]
    accepted = 0
    async with jdtls(tools, folder) as server:
        for own in sorted(random.Random(0).sample(suggested, RANGES), key=lambda own: own["path"]):
            path = folder / own["path"]
            server.open(path)
            first, last = map(Locator(source_text(str(path))).code_span, (own["start_line"], own["end_line"]))
            place = {
                "start": {"line": first.row, "character": first.start},
                "end": {"line": last.row, "character": last.end},
            }
            params = {"textDocument": {"uri": path.as_uri()}, "range": place, "context": {"diagnostics": []}}
            if await server.refactor("extractMethod", params):
                accepted += 1
            else:
                print(f"refused: {own['path']}:{own['start_line']}-{own['end_line']}")
    return accepted


@click.command(help=__doc__)
@click.argument("tools", type=FOLDER)
@click.argument("sources", type=FOLDER)
def main(tools: Path, sources: Path) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name) / "sources"
        shutil.copytree(sources, folder / "src")
        (folder / ".project").write_text(PROJECT)
        (folder / ".classpath").write_text(CLASSPATH)
        accepted = asyncio.run(count_accepted(tools, folder))
    print(f"jdtls accepts {accepted} of {RANGES} ranges ({accepted / RANGES:.1%})")


if __name__ == "__main__":
    main()
