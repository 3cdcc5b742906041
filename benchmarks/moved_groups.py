"""Moves a group out of every class of some JDK modules where rehint accepts one, and compiles the modules.

JDK is a JDK 25, and SOURCES its unpacked src.zip. Any candidate group is tried, not only those that would be proposed.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from harness import FOLDER, print_table
from sampled_ranges import index_of, new_errors

from rehint.metrics.class_graph import parts_of
from rehint.metrics.groups import Group
from rehint.metrics.outline import outline
from rehint.metrics.source import parse
from rehint.planning.group_ranking import candidates
from rehint.planning.mend_group import extraction_from
from rehint.refactorings.outcome import Refusal
from rehint.semantics.file import JavaFile
from rehint.syntax.text import decode_losslessly, encode_losslessly, readable

TRIES_IN_A_FILE = 6
REASONS_SHOWN = 12


def groups_in(text: str, path: Path) -> Iterator[tuple[str, Group]]:
    source = parse(readable(text))
    for declared in outline(source, path.name):
        yield from ((declared.name, group) for group in candidates(parts_of(source, declared)))


def move_one(module: Path, output: Path, path: Path, seed: int) -> str | None:
    """Gives "moved", or the last reason why not. None if the file has no group."""
    text = decode_losslessly(path.read_bytes())
    groups = list(groups_in(text, path))
    random.Random(f"{seed} {path.name}").shuffle(groups)
    if not groups or (file := JavaFile(str(path), text, index_of(module))).tree.flaw:
        return None
    for class_name, group in groups[:TRIES_IN_A_FILE]:
        try:
            extraction = extraction_from(file, class_name, group.plain.methods, group.plain.fields)
            result = extraction.named(f"MovedOutOf{path.stem}")
        except Refusal as refusal:
            reason = "refused: " + re.sub(r"\S*(?:[A-Z\d]|\(\))\S*", "_", str(refusal))
            continue
        for location, content in {str(path): result.file.tree.text, **result.new_files}.items():
            target = output / Path(location).relative_to(module)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(encode_losslessly(content))
        return "moved"
    return reason


@click.command(help=__doc__)
@click.argument("jdk", type=FOLDER)
@click.argument("sources", type=FOLDER)
@click.argument("modules", nargs=-1, required=True)
@click.option("--seed", default=0)
def main(jdk: Path, sources: Path, modules: tuple[str, ...], seed: int) -> None:
    outcomes, errors = Counter[str | None](), []
    for module in modules:
        with TemporaryDirectory() as scratch:
            edited = Path(scratch, module)
            paths = sorted(path for path in (sources / module).rglob("*.java") if "-" not in path.name)
            outcomes.update(move_one(sources / module, edited, path, seed) for path in paths)
            errors += new_errors(jdk, edited, sources, Path(scratch)) if edited.exists() else []
    del outcomes[None]
    print_table(
        [["Files with a group", str(outcomes.total())], *([k, str(n)] for k, n in outcomes.most_common(REASONS_SHOWN))]
    )
    print(f"{len(errors)} compile errors", *errors, sep="\n")
    raise SystemExit(bool(errors))


if __name__ == "__main__":
    main()
