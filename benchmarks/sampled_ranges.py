"""Extracts random ranges all over the JDK's sources, one in each sampled member, and compiles every module."""

import random
import re
import shutil
import subprocess
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from rehint.edits.change import Edit, applied
from rehint.project.java_sources import JavaSources
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import with_comments
from rehint.semantics.file import JavaFile
from rehint.semantics.index import Index
from rehint.syntax.declarations import TypeBody, TypeDeclaration
from rehint.syntax.node import Node
from rehint.syntax.statements import Block
from rehint.syntax.text import decode_losslessly, encode_losslessly

LEAST_LINES = 6
_HARD = re.compile(r"\bvar\b|->|\bcatch\b|\bthrows\b|\bswitch\b|\bnew [^;]*\{")


@cache
def index_of(root: Path) -> Index:
    return Index(JavaSources(str(root)))


def members_of(body: TypeBody) -> list[Node]:
    nested = (member for node in body.members if isinstance(node, TypeDeclaration) for member in members_of(node.body))
    return [*(node for node in body.members if not isinstance(node, TypeDeclaration)), *nested]


def edit_file(sources: Path, output: Path, share: float, seed: int, path: Path) -> Counter[str]:
    """Members with `var`, lambdas, exceptions, switches or anonymous classes are three times as likely to be taken."""
    chance = random.Random(f"{seed} {path.relative_to(sources).as_posix()}")
    file = JavaFile(str(path), decode_losslessly(path.read_bytes()), index_of(sources))
    counts, edits = Counter[str](), dict[Edit, None]()
    for number, member in enumerate([] if file.tree.flaw else members_of(file.tree.root)):
        if member.last_line - member.line < LEAST_LINES or chance.random() > share * (
            3 if _HARD.search(member.code) else 1
        ):
            continue
        if not (blocks := [node.statements for node in member.walk() if isinstance(node, Block) and node.statements]):
            continue
        statements = chance.choices(blocks, list(map(len, blocks)))[0]
        first, end = sorted(chance.sample(range(len(statements) + 1), 2))
        try:
            extraction, name = Extraction(file, with_comments(statements[first:end])), f"movedOut{path.stem}{number}"
            own = extraction.edits(name)
        except Refusal as refusal:
            counts["refused: " + re.sub(r"\d+", "N", str(refusal))] += 1
            continue
        if not any(";" in edit.text[:1] for edit in own if edit.start > member.end):  # an enum gets one `;` only
            edits |= dict.fromkeys(own)
            counts["accepted"] += 1
    if edits:
        target = output / path.relative_to(sources)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(encode_losslessly(applied(file.tree.text, edits)))
    return counts


def compile_errors(jdk: Path, module: Path, scratch: Path) -> list[str]:
    """The module's other classes are the JDK's own."""
    listed = scratch / "sources.txt"
    listed.write_text("\n".join(str(path) for path in module.rglob("*.java")))
    options = ["-nowarn", "-proc:none", "-Xmaxerrs", "5000", "--should-stop=ifError=FLOW", "-J-Xmx4g"]
    patch = ["--patch-module", f"{module.name}={module}", "-d", str(scratch / "classes")]
    done = subprocess.run([jdk / "bin/javac", *options, *patch, f"@{listed}"], capture_output=True, text=True)
    shutil.rmtree(scratch / "classes", ignore_errors=True)
    errors = re.findall(r"^.*\berror: .*", done.stderr, re.MULTILINE)
    return errors or [done.stderr] * bool(done.returncode)


def new_errors(jdk: Path, module: Path, sources: Path, scratch: Path) -> list[str]:
    """A few files in src.zip name classes that the JDK lacks, edited or not."""
    if not (errors := compile_errors(jdk, module, scratch)):
        return []
    unedited = scratch / "unedited" / module.name
    for path in {Path(line.partition(":")[0]) for line in errors if line.startswith(str(module))}:
        (unedited / path.relative_to(module)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(sources / module.name / path.relative_to(module), unedited / path.relative_to(module))
    known = Counter(_without_place(line) for line in compile_errors(jdk, unedited, scratch))
    new = Counter(map(_without_place, errors)) - known
    return [line for line in errors if _without_place(line) in new]


def _without_place(error: str) -> str:
    return re.sub(r"^.*/(\w+\.java):\d+", r"\1", error)


def sample_and_compile(
    jdk: Path, sources: Path, scratch: Path, share: float, seed: int
) -> tuple[Counter[str], list[str]]:
    paths = sorted(path for path in sources.rglob("*.java") if "-" not in path.name)
    with ProcessPoolExecutor() as pool:
        edited = pool.map(partial(edit_file, sources, scratch / "edited", share, seed), paths, chunksize=50)
        counts = sum(edited, Counter[str]())
    modules = sorted((scratch / "edited").iterdir())
    return counts, [line for module in modules for line in new_errors(jdk, module, sources, scratch)]
