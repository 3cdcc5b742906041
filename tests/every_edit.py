"""Every edit that rehint accepts for a program, to hand to the oracle."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from itertools import combinations

from rehint.refactorings.extract_condition import extract_condition
from rehint.refactorings.extract_method import extract_method
from rehint.refactorings.guard_clause import REWRITES, guard_clause
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import with_comments
from rehint.refactorings.share_duplicate import share_duplicate
from rehint.semantics.file import JavaFile
from rehint.semantics.index import Index
from rehint.syntax.statements import Block, If, is_bare_body

INDEX = Index()
NAME = "movedOut"
NODES_OF_A_COPY = 8


def opened(text, name="A.java"):
    return JavaFile(name, text, INDEX)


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
        with suppress(Refusal):
            yield label, attempt()


def edited_versions(name, text):
    """The program, and each version of it by a label."""
    file = opened(text, name)
    assert file.tree.flaw is None
    versions = {
        f"{name}: {label}": {name: result.file.tree.text, **result.new_files} for label, result in accepted(file)
    }
    return {name: text}, versions
