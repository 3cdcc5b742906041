"""The ranges that developers extracted in a project's history, each with the name that they gave it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from corpus import CorpusProject

from rehint.git.repository import BlobReader
from rehint.history.commits import YEAR, whole_line
from rehint.history.mining import mine
from rehint.history.restructurings import EXTRACT_METHOD, Restructuring
from rehint.metrics import tokens
from rehint.planning.naming.english import Words, verb_and_rest
from rehint.planning.ranges import Range, RangeFinder
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.parallel import Effort
from rehint.refactorings.boundary import Boundary, boundary_of
from rehint.refactorings.presets import with_presets
from rehint.refactorings.selection import select_span
from rehint.semantics.file import JavaFile
from rehint.semantics.index import Index
from rehint.syntax.declarations import Function, TypeBody, TypeDeclaration
from rehint.syntax.node import Node
from rehint.syntax.text import decode
from rehint.syntax.tree import SourceTree

LEAST_LIKENESS = 0.8
MOST_EVENTS_OF_A_COMMIT = 5  # a sweeping change repeats one decision
MOST_YEARS = 15
# benchmarks/extract_method.py scores on these commits of mockito and netty.
HELD_OUT = {
    "3e910ea990e61b29ec76d8b47a6d1b1607d9da3f",
    "917352266b61870c47a7da97965778f0288d50cb",
    "9d347ffb91f34933edb7b1124f6b70c3fc52e220",
}
_INDEX = Index()


class RealExtraction(NamedTuple):
    path: str
    text: str  # of the file, before
    start: int
    end: int
    name: str

    def opened(self) -> tuple[JavaFile, Boundary]:
        file = JavaFile(self.path, self.text, _INDEX)
        statements = select_span(file.tree, self.start, self.end).statements
        return file, with_presets(boundary_of(file.flow_around(statements[0]), statements))


def real_extractions(project: CorpusProject) -> list[RealExtraction]:
    """Of its last whole years."""
    line = whole_line(project.repository, project.commit)
    since = line[-1].time - min(MOST_YEARS, (line[-1].time - line[0].time) // YEAR) * YEAR
    commits = [commit for commit in line if commit.time > since and commit.id not in HELD_OUT]
    return located(project, (mined.restructurings for mined in mine(project.repository, commits, Effort())))


def located(project: CorpusProject, commits: Iterable[Sequence[Restructuring]]) -> list[RealExtraction]:
    extractions = []
    with project.repository.blobs() as blobs:
        for restructurings in commits:
            events = [event for event in restructurings if event.kind == EXTRACT_METHOD]
            for event in events[:MOST_EVENTS_OF_A_COMMIT]:
                extractions += _extractions_of(event, blobs)
    return extractions


def methods_in(holder: TypeBody) -> Iterator[Function]:
    """Also those of member classes."""
    for member in holder.members:
        if isinstance(member, TypeDeclaration):
            yield from methods_in(member.body)
        elif isinstance(member, Function) and member.body:
            yield member


def name_f1(proposed: Sequence[str], real: Sequence[str]) -> float:
    """Of two names' words."""
    return 2 * len(set(proposed) & set(real)) / max(1, len(set(proposed)) + len(set(real)))


def says_something_new(name: Words, host: Words) -> bool:
    """`doRun`, `run0`, `runInternal` and an overload of `run` are only their host's name again."""
    stems = (name, name[:-1]) if name[-1:] in (("internal",), ("impl",), ("inner",)) else (name,)
    return verb_and_rest(host) not in map(verb_and_rest, stems)


def likeness(one: Counter[bytes], other: Counter[bytes]) -> float:
    return 2 * (one & other).total() / max(1, one.total() + other.total())


def operands_of(node: Node) -> Counter[bytes]:
    return Counter(tokens.operands(node.code.encode()))


def _extractions_of(event: Restructuring, blobs: BlobReader) -> Iterator[RealExtraction]:
    before, after = (decode(blobs.read(blob, MAX_SOURCE_BYTES) or b"") for blob in (event.old_blob, event.new_blob))
    helpers = [m for m in methods_in(SourceTree(after).root) if m.name in event.targets and not m.is_constructor]
    if not helpers or (file := JavaFile(event.path, before, _INDEX)).tree.flaw:
        return
    hosts = [method for method in methods_in(file.tree.root) if method.part("name").line == event.member_line]
    ranges = [extracted for host in hosts for extracted in RangeFinder(file, host).ranges()]
    for helper in helpers:
        if extracted := _range_that_became(helper.part("body"), ranges):
            yield RealExtraction(event.path, before, extracted.start, extracted.end, helper.name)


def _range_that_became(body: Node, ranges: Sequence[Range]) -> Range | None:
    wanted, operands = operands_of(body), cache(operands_of)
    best, best_likeness = None, LEAST_LIKENESS
    for extracted in ranges:
        if 0.6 < sum(operands(statement).total() for statement in extracted.statements) / max(1, wanted.total()) < 1.6:
            held = Counter[bytes]()
            for statement in extracted.statements:
                held.update(operands(statement))
            if output := extracted.boundary.output:  # the new method names it once more, to return it
                held[output.name.encode()] += 1
            if (alike := likeness(held, wanted)) > best_likeness:
                best, best_likeness = extracted, alike
    return best
