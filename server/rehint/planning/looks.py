"""How a statement appears to someone who looks for a place to cut."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rehint.metrics import tokens
from rehint.planning.naming.comments import described_by
from rehint.syntax.node import Node
from rehint.syntax.statements import If, Loop, Try
from rehint.syntax.tree import SourceTree

KINDS = ("none", "declaration", "if", "loop", "try", "switch", "return", "call", "assignment", "other")
DECISION = re.compile(r"\b(?:if|for|while|case|catch)\b")
_KIND_OF = {
    "local_variable_declaration": "declaration",
    "catch_clause": "try",
    **dict.fromkeys(("switch_expression", "switch_block", "switch_rule", "switch_block_statement_group"), "switch"),
    "return_statement": "return",
    "method_invocation": "call",
    "assignment_expression": "assignment",
}
_LOGGING = re.compile(r"(?i)(?:if\s*\(\s*)?\w*log(?:ger)?\s*\.")
_VARIABLE = re.compile(r"\b[a-z_]\w*+(?<!\bif)(?<!\bfor)(?!\()|\s+")
_LEAST_LENGTH_OF_A_TELLING_LINE = 13


class Look(NamedTuple):
    kind: int = 0
    lines: int = 0
    repeated: float = 0  # the share of its lines that stand elsewhere in the file too
    alike: float = 0  # the share that do so but for their variables, after a line that does too
    is_echo: bool = False  # elsewhere it follows the same line as here
    is_alike_echo: bool = False
    decisions: int = 0
    calls: int = 0
    throws: int = 0
    is_logging: bool = False
    blank_above: bool = False
    comment_above: bool = False
    is_described: bool = False  # by a verb in that comment


def kind_of(node: Node) -> int:
    inner = node.children[0] if node.kind == "expression_statement" else node
    structures = ((If, "if"), (Loop, "loop"), (Try, "try"))
    kind = next((kind for node_class, kind in structures if isinstance(inner, node_class)), None)
    return KINDS.index(kind or _KIND_OF.get(inner.kind, "other"))


def words_in_code(node: Node) -> frozenset[bytes]:
    return frozenset(tokens.operands(node.code.encode()))


@lru_cache(maxsize=1 << 13)  # each step of a plan leaves most lines as they were
def _shape_of(line: str) -> str:
    return _VARIABLE.sub("", line)


class Looks:
    """Of the statements of one file."""

    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        starts = map(tree.start_of_line, range(1, len(tree.lines) + 2))  # the code has no line ends in a text block
        self._lines = [tree.code[start:end].strip() for start, end in pairwise(starts)]
        self._copies = Counter(self._lines)
        self._shapes = {line: _shape_of(line) for line in self._copies}
        pairs = list(pairwise(filter(None, self._lines)))
        self._pairs = Counter(pairs)
        self._alike_pairs = Counter((self._shapes[one], self._shapes[other]) for one, other in pairs)

    def of(self, statement: Node) -> Look:
        code, lines, shapes = statement.code, self._lines, self._shapes
        row = above = statement.line - 1
        while above > 0 and not lines[above - 1]:
            above -= 1
        gap = [line.strip() for line in self._tree.lines[above:row]]
        pairs = list(pairwise([lines[above - 1], *filter(None, lines[row : statement.last_line])]))
        is_alike = [self._alike_pairs[shapes[one], shapes[other]] > 1 for one, other in pairs]
        telling = [index for index, pair in enumerate(pairs) if len(pair[1]) >= _LEAST_LENGTH_OF_A_TELLING_LINE]
        return Look(
            kind=kind_of(statement),
            lines=statement.last_line - row,
            repeated=sum(self._copies[pairs[index][1]] > 1 for index in telling) / max(1, len(telling)),
            alike=sum(is_alike[index] for index in telling) / max(1, len(telling)),
            is_echo=self._pairs[pairs[0]] > 1,
            is_alike_echo=is_alike[0],
            decisions=len(DECISION.findall(code)),
            calls=code.count("("),
            throws=code.count("throw "),
            is_logging=_LOGGING.match(code) is not None,
            blank_above=not all(gap),
            comment_above=any(gap),
            is_described=any(gap) and bool(described_by("\n".join(gap).strip()[:200])[0]),
        )
