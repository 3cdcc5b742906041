"""A *cut* is code that could leave a method: some statements, or a condition."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import inf

from rehint.planning import costs
from rehint.planning.condition_names import names_for_condition
from rehint.planning.naming import Naming, names_for_statements
from rehint.planning.ranges import Range
from rehint.planning.sizes import Size
from rehint.refactorings.boundary import Ending
from rehint.refactorings.extract_condition import ConditionExtraction
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.selection import with_comments
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node

_LINES_OF_A_SIGNATURE_AND_A_CALL = 3
_LEAST_GAIN = Size(4, 5)
_LINES_OF_A_HUSK = 6
_HARDLY_SMALLER = 0.85, 0.8
_MOST_LEVELS = 3


@dataclass(frozen=True, slots=True)
class Scope:
    """The member that is to be mended, or a cut of it that would still be too large as a method."""

    start: int
    end: int
    depth: int
    size: Size
    level: int = 1


@dataclass(eq=False, kw_only=True)
class Cut(ABC):
    start: int
    end: int
    depth: int
    size: Size  # as a method of its own
    cost: float
    naming: Naming | None = None  # once it has been checked

    def overlaps(self, other: "Cut") -> bool:
        return self.start < other.end and other.start < self.end

    def lies_in(self, other: "Cut | Scope") -> bool:
        return other.start <= self.start and self.end <= other.end

    def check(self, file: JavaFile) -> None:
        """The dear part, which needs types and a name. It only ever raises the cost, and may raise a `Refusal`."""
        cost, self.cost, self.naming = self.cost, inf, Naming([], 0)
        self.naming, further_cost = self._check(file)
        if self.naming.names:
            self.cost = cost + further_cost + costs.cost_of_name(self.naming.quality, is_a_unit=self.is_a_unit)

    @property
    def is_a_unit(self) -> bool:
        return True

    @abstractmethod
    def gain(self, scope: Scope, aim: Size) -> Size | None:
        """What it takes out of the scope. None if it is no good there."""

    @abstractmethod
    def _check(self, file: JavaFile) -> tuple[Naming, float]: ...


@dataclass(eq=False, kw_only=True)
class ConditionCut(Cut):
    condition: Node

    def gain(self, scope: Scope, aim: Size) -> Size | None:
        return Size(self.size.cognitive, self.size.lines - _LINES_OF_A_SIGNATURE_AND_A_CALL)

    def _check(self, file: JavaFile) -> tuple[Naming, float]:
        parameters = ConditionExtraction(file, self.condition).method.parameters
        return names_for_condition(file, self.condition), costs.cost_of_parameters(len(parameters))


@dataclass(eq=False, kw_only=True)
class RangeCut(Cut):
    range: Range
    structures: int  # in it, that count one more for each level of nesting
    inner_depth: int | None  # of the anonymous class's method that it lies in, where its new method would stay

    @property
    def is_a_unit(self) -> bool:
        return self.range.is_whole_block or self.range.first == self.range.last

    def gain(self, scope: Scope, aim: Size) -> Size | None:
        if self.inner_depth is not None:
            gain = Size(self.structures * (self.depth - self.inner_depth), 0)
            return gain if gain.cognitive >= _LEAST_GAIN.cognitive and self.size.fits(aim) else None
        depth, boundary = self.depth - scope.depth, self.range.boundary
        if depth == 0 and scope.size.lines - self.size.lines < _LINES_OF_A_HUSK:
            return None
        is_guarded = boundary.ending is Ending.MAY_JUMP  # its call stands in an `if`
        if scope.level > 1 and (is_guarded or self.size.lines > _HARDLY_SMALLER[1] * scope.size.lines):
            return None
        if not self.size.fits(aim) and self._passes_the_trouble_on(scope):
            return None
        gain = Size(
            self.size.cognitive + depth * self.structures - is_guarded * (1 + depth),
            self.size.lines - _LINES_OF_A_SIGNATURE_AND_A_CALL - 2 * is_guarded - (len(boundary.inputs) > 3),
        )
        return gain if gain.cognitive >= _LEAST_GAIN.cognitive or gain.lines >= _LEAST_GAIN.lines else None

    def _passes_the_trouble_on(self, scope: Scope) -> bool:
        """As in a chain of methods that each do a little, and call the next for the rest."""
        is_the_tail = self.depth == scope.depth and self.end >= min(scope.end, self.range.run.statements[-1].end)
        if is_the_tail or not (self.is_a_unit or self.range.is_paragraph) or scope.level >= _MOST_LEVELS:
            return True
        shares = zip(self.size, _HARDLY_SMALLER, scope.size, strict=True)
        return all(part > share * whole for part, share, whole in shares)

    def _check(self, file: JavaFile) -> tuple[Naming, float]:
        boundary = self.range.boundary
        method = Extraction(file, with_comments(boundary.statements), boundary).method
        return names_for_statements(file, boundary), costs.cost_of_signature(method)
