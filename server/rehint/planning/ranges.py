"""Every run of statements in a member whose variables and jumps allow a method of its own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate, pairwise
from operator import or_

from rehint.refactorings.boundary import Boundary, boundary_of
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.presets import with_presets
from rehint.semantics.dataflow import BodyFlow, Effects
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import TypeDeclaration
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, If, Jump, Switch, is_bare_body

LEAST_LINES = 3
# Every pair of cuts is a range, so a long run of statements is only cut in so many places.
_MOST_CUTS = 48
_MOST_CUTS_IN_A_HUGE_METHOD = 16
_LINES_OF_A_HUGE_METHOD = 1000
_OPERAND = re.compile(r'"[^"]*"|\b(?!null\b)\w++(?!\()')


@dataclass(frozen=True, eq=False)
class Run:
    """Sibling statements."""

    holder: Node  # their block, or the `if` or loop of a lone statement
    statements: list[Node]
    flow: BodyFlow

    @cached_property
    def breaks(self) -> list[int]:
        """How many blank lines and comments divide the statements up to each one."""
        return [0, *accumulate(below.line - above.last_line > 1 for above, below in pairwise(self.statements))]

    @cached_property
    def effects(self) -> list[Effects]:
        return list(map(self.flow.member.effects, self.statements))

    @cached_property
    def lines(self) -> list[int]:
        return [statement.last_line - statement.line + 1 for statement in self.statements]

    @cached_property
    def lines_before(self) -> list[int]:
        return list(accumulate(self.lines, initial=0))

    @cached_property
    def continues_a_list(self) -> list[bool]:
        """For each statement and for the end: whether it opens as the one before does, but for its operands."""
        heads = [_head_of(statement) for statement in self.statements]
        alike = [False, *(bool(head) and head == before for before, head in pairwise(heads)), False]
        for index in range(1, len(heads)):  # a blank line does divide a row of calls
            alike[index] &= isinstance(self.statements[index], If) or self.breaks[index] == self.breaks[index - 1]
        return alike

    @cached_property
    def last_before_its_jump(self) -> int:
        """The `break` or `return` that closes a block may as well stay."""
        return len(self.statements) - 1 - (isinstance(self.statements[-1], Jump) and len(self.statements) > 1)

    @cached_property
    def choice(self) -> Node | None:
        """The switch, or the head of the chain of ifs, of which it is a branch."""
        owner = self.holder.parent if isinstance(self.holder, Block) else self.holder
        if owner.kind.startswith("switch") or owner.parent.kind == "switch_block":
            return owner.enclosing(Switch)
        while isinstance(owner, If) and isinstance(owner.parent, If) and owner.parent.otherwise is owner:
            owner = owner.parent
        return owner if isinstance(owner, If) else None

    @property
    def is_function_body(self) -> bool:
        return isinstance(self.holder, Block) and self.flow.function in (self.holder, self.holder.parent)


@dataclass(frozen=True, slots=True, eq=False)
class Range:
    run: Run
    first: int
    last: int
    boundary: Boundary
    start_line: int
    end_line: int

    @property
    def statements(self) -> Sequence[Node]:
        return self.boundary.statements

    @property
    def is_whole_block(self) -> bool:
        return self.first == 0 and self.last >= self.run.last_before_its_jump and not self.run.is_function_body

    @property
    def is_paragraph(self) -> bool:
        return self.opens_a_paragraph and self.closes_a_paragraph and self.paragraphs == 1

    @property
    def opens_a_paragraph(self) -> bool:
        return self.first == 0 or self.run.breaks[self.first] > self.run.breaks[self.first - 1]

    @property
    def closes_a_paragraph(self) -> bool:
        return self.last >= self.run.last_before_its_jump or self.run.breaks[self.last + 1] > self.run.breaks[self.last]

    @property
    def parts_a_list(self) -> bool:
        """Whether it takes several of a row of like statements, and leaves others."""
        alike, first, last = self.run.continues_a_list, self.first, self.last
        return first < last and ((alike[first] and alike[first + 1]) or (alike[last] and alike[last + 1]))

    @property
    def family(self) -> Node | Run | None:
        """What it shares with its siblings: the choice that it is a branch of, or the run it is a paragraph of."""
        return self.run.choice if self.is_whole_block else self.run if self.is_paragraph else None

    @property
    def paragraphs(self) -> int:
        """How many groups blank lines and comments divide it into."""
        return 1 + self.run.breaks[self.last] - self.run.breaks[self.first]

    @property
    def span(self) -> int:
        """Lines from the first to the last, blank ones included."""
        return self.end_line - self.start_line + 1

    @property
    def start(self) -> int:
        return self.statements[0].start

    @property
    def end(self) -> int:
        return self.statements[-1].end

    @property
    def code(self) -> str:
        return self.run.holder.tree.code[self.start : self.end]


class RangeFinder:
    def __init__(self, file: JavaFile, member: Node) -> None:
        self._member = member
        self.runs = list(_runs_in(file, member))  # each before those inside it
        self.refusals = Counter[str]()  # of single statements and whole blocks, weighted by their lines

    def ranges(self) -> Iterator[Range]:
        is_huge = self._member.last_line - self._member.line > _LINES_OF_A_HUGE_METHOD
        for run in self.runs:
            yield from self._ranges_of(run, _MOST_CUTS_IN_A_HUGE_METHOD if is_huge else _MOST_CUTS)

    def note(self, refusal: Refusal, start_line: int, end_line: int) -> None:
        self.refusals[f"for lines {start_line}-{end_line}, {refusal}"] = end_line - start_line + 1

    def _ranges_of(self, run: Run, most_cuts: int) -> Iterator[Range]:
        statements = run.statements
        cuts = _cuts(statements, most_cuts)
        chunks = [reduce(or_, run.effects[start:end]) for start, end in pairwise(cuts)]
        last_lines = [statements[end - 1].last_line for end in cuts[1:]]
        is_body = run.is_function_body and run.flow.function is run.flow.member.member
        for opening, first in enumerate(cuts[:-1]):
            effects, start_line = Effects(), statements[first].line
            for chunk, end, end_line in zip(chunks[opening:], cuts[opening + 1 :], last_lines[opening:], strict=True):
                effects |= chunk
                if end_line - start_line + 1 < LEAST_LINES or (is_body and end - first == len(statements)):
                    continue
                # A block's statements are a run of their own, and its braces stay.
                if end - first == 1 and isinstance(statements[first], Block):
                    continue
                try:
                    boundary = with_presets(boundary_of(run.flow, statements[first:end], effects))
                    yield Range(run, first, end - 1, boundary, start_line, end_line)
                except Refusal as refusal:
                    if end - first in (1, len(statements)):
                        self.note(refusal, start_line, end_line)


def _runs_in(file: JavaFile, member: Node) -> Iterator[Run]:
    pending = [member]
    while pending:
        node = pending.pop()
        if isinstance(node, Block):
            if statements := node.statements:
                yield Run(node, statements, file.flow_around(statements[0]))
        elif is_bare_body(node) and not (isinstance(node, If) and node.parent.field("alternative") is node):
            yield Run(node.parent, [node], file.flow_around(node))
        pending += (
            child for child in reversed(node.children) if child.children and not isinstance(child, TypeDeclaration)
        )


def _head_of(statement: Node) -> str:
    """An `if` by its condition, and a call by what it calls."""
    if isinstance(statement, If):
        return _OPERAND.sub("#", statement.condition.code)
    return statement.code.partition("(")[0] if statement.kind == "expression_statement" else ""


def _cuts(statements: Sequence[Node], most: int) -> list[int]:
    """The indexes between which ranges may lie. Where not all fit, the widest gap of each stretch serves."""
    count = len(statements)
    if count <= most:
        return list(range(count + 1))

    def gap(index: int) -> int:
        return statements[index].line - statements[index - 1].last_line

    stretches = pairwise(1 + (count - 1) * step // (most - 1) for step in range(most))
    return [0, *(max(range(a, b), key=gap) for a, b in stretches), count]
