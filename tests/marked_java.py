"""Java in which [[ and ]] mark what a refactoring is asked for."""

import re

from every_edit import opened
from rehint.refactorings.extract_condition import extract_condition
from rehint.refactorings.extract_method import extract_method
from rehint.refactorings.guard_clause import REWRITES, guard_clause
from rehint.refactorings.selection import select_span, with_comments
from rehint.refactorings.share_duplicate import share_duplicate


def marked(text, neighbours=None):
    """The file without the marks, and the span of each pair."""
    edges = [match.start() - 2 * number for number, match in enumerate(re.finditer(r"\[\[|\]\](?!\])", text))]
    file = opened(re.sub(r"\[\[|\]\](?!\])", "", text), neighbours=neighbours)
    assert file.tree.flaw is None
    return file, list(zip(edges[::2], edges[1::2], strict=True))


def refactored(kind, text, name="moved"):
    """`kind` is extract, condition, share, or the name of a guard clause's rewrite."""
    file, spans = marked(text)
    if kind == "condition":
        result = extract_condition(file, file.tree.node_at(*spans[0]), name)
    elif kind in REWRITES:
        result = guard_clause(file, file.tree.node_at(*spans[0]), REWRITES[kind])
    else:
        selections = [with_comments(select_span(file.tree, *span).statements) for span in spans]
        result = share_duplicate(file, selections, name) if kind == "share" else extract_method(file, *selections, name)
    return result.file.tree.text


def cases_in(path):
    """Each is a line `== kind: title`, the code before, a line `--`, and the code after."""
    parts = re.split(r"^== (\w+): (.*)\n", path.read_text("utf-8"), flags=re.MULTILINE)[1:]
    triples = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return {title: (kind, *(code.strip() + "\n" for code in text.split("\n--\n"))) for kind, title, text in triples}
