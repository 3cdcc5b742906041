"""Every edit that rehint accepts for a program, to hand to the oracle."""

from collections import Counter, defaultdict
from functools import partial
from itertools import combinations

from rehint.refactorings.extract_condition import extract_condition
from rehint.refactorings.extract_method import extract_method
from rehint.refactorings.guard_clause import REWRITES, guard_clause
from rehint.refactorings.outcome import Refusal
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


def attempts(file):
    """Each refactoring at each place, by a label."""
    for statements in runs_of_statements(file.tree.root):
        yield (
            f"extract {span_of(statements[0], statements[-1])}",
            partial(extract_method, file, with_comments(statements), NAME),
        )
    for node in file.tree.root.walk():
        if isinstance(node, If):
            yield from (
                (f"{form} {span_of(node, node)}", partial(guard_clause, file, node, rewrite))
                for form, rewrite in REWRITES.items()
            )
        elif node.operator in ("&&", "||"):
            yield f"condition {span_of(node, node)}", partial(extract_condition, file, node, NAME)
    alike = defaultdict(list)
    for statements in runs_of_statements(file.tree.root):
        alike[tuple(node.kind for statement in statements for node in statement.walk() if node.children)].append(
            statements
        )
    for one, other in (
        pair for shape, runs in alike.items() if len(shape) >= NODES_OF_A_COPY for pair in combinations(runs[:4], 2)
    ):
        if one[-1].end <= other[0].start or other[-1].end <= one[0].start:
            copies = list(map(with_comments, (one, other)))
            yield (
                f"share {span_of(one[0], one[-1])} and {span_of(other[0], other[-1])}",
                partial(share_duplicate, file, copies, NAME),
            )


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
    for label, result in accepted(file):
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
