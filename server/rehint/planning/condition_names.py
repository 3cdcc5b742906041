"""Names a condition by what it asks, or by what happens when it holds."""

from collections import Counter
from collections.abc import Iterator

from rehint.planning.naming import Naming, proposable
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node
from rehint.syntax.statements import If, statements_in
from rehint.syntax.words import words_of

_VAGUE_VERBS = ("get", "log", "debug", "info", "warn", "error", "trace", "append", "add", "put", "set")


def names_for_condition(file: JavaFile, condition: Node) -> Naming:
    return proposable(file, condition, _ideas(condition))


def _ideas(condition: Node) -> Iterator[tuple[list[str], float]]:
    owner = condition.with_parentheses().parent
    body = statements_in(owner.then) if isinstance(owner, If) else []
    names = [node for node in condition.walk() if node.kind == "identifier" and node.text[0].islower()]
    subjects = Counter(node.text for node in names if node.parent.field("name") is not node and len(node.text) > 2)
    subject = words_of(subjects.most_common(1)[0][0]) if subjects else []
    if len(body) == 1 and body[0].kind == "expression_statement" and (called := body[0].children[0].field("name")):
        words = words_of(called.text)
        if words and words[0] not in _VAGUE_VERBS:
            yield ["should", *words[:3]], 0.7
    if len(body) == 1 and body[0].kind == "throw_statement" and len(subjects) == 1:
        yield ["is", "invalid", *subject], 0.6
    if len(body) == 1 and body[0].kind == "continue_statement" and subject:
        yield ["should", "skip", *subject], 0.6
