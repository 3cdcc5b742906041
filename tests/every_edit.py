"""Every edit that rehint accepts for a program, to hand to the oracle."""

from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache, partial
from itertools import combinations
from random import Random

from rehint.edits.change import overlap
from rehint.refactorings.extract_condition import extract_condition
from rehint.refactorings.extract_method import Extraction, extract_method
from rehint.refactorings.guard_clause import REWRITES, guard_clause
from rehint.refactorings.outcome import Refusal, verified
from rehint.refactorings.selection import with_comments
from rehint.refactorings.share_duplicate import share_duplicate
from rehint.semantics.file import JavaFile
from rehint.semantics.index import Index, NoSources
from rehint.syntax.declarations import ANNOTATIONS
from rehint.syntax.statements import Block, If, is_bare_body
from rehint.syntax.text import decode_losslessly

INDEX = Index()
NAME = "movedOut"
NODES_OF_A_COPY = 8
MOST_COPIES = 4
TRIES_TOGETHER = 2
RUNS_TO_TRY = 60


class Folder(NoSources):
    """The files of one program, as rehint's index sees them."""

    def __init__(self, texts):
        self._texts = texts

    def beside(self, location):
        return [name for name in self._texts if name != location]

    def text(self, location):
        return self._texts[location]


def opened(text, name="A.java", neighbours=None):
    return JavaFile(name, text, Index(Folder(neighbours)) if neighbours else INDEX)


def runs_of_statements(top):
    for node in top.walk():
        if isinstance(node, Block):
            statements = node.statements
            yield from (statements[first:end] for end in range(len(statements) + 1) for first in range(end))
        elif is_bare_body(node):
            yield [node]


def extractions(file, name):
    for run in runs_of_statements(file.tree.root):
        yield f"extract {span_of(run[0], run[-1])}", partial(extract_method, file, with_comments(run), name)


def guards(file, _name):
    for node in file.tree.root.walk():
        for form, rewrite in REWRITES.items() if isinstance(node, If) else ():
            yield f"{form} {span_of(node, node)}", partial(guard_clause, file, node, rewrite)


def conditions(file, name):
    for node in file.tree.root.walk():
        if node.operator in ("&&", "||"):
            yield f"condition {span_of(node, node)}", partial(extract_condition, file, node, name)


def sharings(file, name):
    @cache
    def shape_of(statement):
        return tuple(node.kind for node in statement.walk() if node.children)

    alike = defaultdict(list)
    for run in runs_of_statements(file.tree.root):
        alike[sum(map(shape_of, run), ())].append(run)
    for runs in (runs[:MOST_COPIES] for shape, runs in alike.items() if len(shape) >= NODES_OF_A_COPY):
        for copies in (*combinations(runs, 2), *combinations(runs, 3)):
            spans = " and ".join(span_of(run[0], run[-1]) for run in copies)
            yield f"share {spans}", partial(share_duplicate, file, list(map(with_comments, copies)), name)


KINDS = (extractions, guards, conditions, sharings)


def attempts(file):
    """Each refactoring at each place, by a label."""
    for kind in KINDS:
        yield from kind(file, NAME)


def extracted_together(file, random):
    """Random self-contained extractions from one member, all worked out on the same text, as a plan makes them."""
    runs = list(runs_of_statements(file.tree.root))
    chosen, edits = [], []
    for run in random.sample(runs, min(len(runs), RUNS_TO_TRY)):
        with suppress(Refusal):
            extraction = Extraction(file, with_comments(run))
            own = extraction.edits(f"{NAME}{len(chosen)}")
            is_beside = not chosen or extraction.method.host is chosen[0].method.host
            if extraction.is_self_contained and is_beside and not overlap(edits + own):
                chosen.append(extraction)
                edits += own
    names = [f"{NAME}{number}" for number in range(len(chosen))]
    label = " with ".join(span_of(e.selection.first, e.selection.last) for e in chosen)
    with suppress(Refusal):
        return (f"together {label}", verified(file, edits, [chosen[0].method.host], *names)) if chosen[1:] else None


def span_of(first, last):
    return f"lines {first.line}-{last.last_line} (offsets {first.start}-{last.end})"


def accepted(file):
    for label, attempt in attempts(file):
        try:
            yield label, attempt()
        except Refusal:
            continue
        except Exception as error:
            error.add_note(f"{file.location}: {label}")
            raise


def remarks_in(tree):
    """Comments and annotations, without their layout."""
    comments = (tree.text[start:end] for start, end in tree.comments_between(0, len(tree.text)))
    annotations = (node.part("name").text for node in tree.root.walk() if node.kind in ANNOTATIONS)
    return Counter("".join(remark.split()) for remark in (*comments, *annotations))


def edited_versions(name, text, neighbours=None, library=None):
    """The program, and each version of it by a label. Only javac sees the files of `library`."""
    file = opened(text, name, neighbours)
    assert file.tree.flaw is None, f"{name}: {file.tree.flaw}"
    others, remarks = {**(neighbours or {}), **(library or {})}, remarks_in(file.tree)
    versions, texts = {}, set()
    random = Random(name)
    together = filter(None, (extracted_together(file, random) for _ in range(TRIES_TOGETHER)))
    for label, result in (*accepted(file), *together):
        if (edited := result.file.tree.text) not in texts:
            texts.add(edited)
            versions[f"{name}: {label}"] = {name: edited, **others, **result.new_files}
            kept = remarks_in(result.file.tree) if remarks else remarks
            lost = remarks.keys() - kept.keys() if label.startswith("share") else remarks - kept
            assert not lost, f"{name}: {label} loses {list(lost)}"
    return {name: text, **others}, versions


def versions_of(path):
    """A program is one file, or a folder with Main.java, its neighbours, and perhaps a folder `library`."""

    def texts(paths):
        return {source.name: decode_losslessly(source.read_bytes()) for source in sorted(paths)}

    if path.is_file():
        return edited_versions(path.name, texts([path])[path.name])
    neighbours = texts(path.glob("*.java"))
    program, versions = edited_versions(
        "Main.java", neighbours.pop("Main.java"), neighbours, texts(path.glob("library/*"))
    )
    return program, {f"{path.name}/{label}": version for label, version in versions.items()}
