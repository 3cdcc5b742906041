"""What measuring a file yields: plain values that can be cached and sent between processes."""

from msgspec import Struct

# Raise this when a metric's definition changes: caches are dropped, and older models ask to be retrained.
METRICS_VERSION = 1

Metrics = dict[str, int | float]


class Member(Struct, frozen=True, array_like=True, gc=False):
    """The shape of a method, constructor or initializer, or of a field whose initializer holds logic."""

    name: str
    kind: str
    line: int
    end_line: int
    lines: int
    statements: int
    cyclomatic: int
    cognitive: int
    nesting: int
    parameters: int
    calls: int
    operands: int

    @property
    def span(self) -> int:
        """Lines from the first to the last, blank ones included."""
        return self.end_line - self.line + 1


class JavaClass(Struct, frozen=True, array_like=True, gc=False):
    name: str
    kind: str
    line: int
    end_line: int
    suppressed: bool
    metrics: Metrics
    members: list[Member]
    # Type names as written. Only measured with the design attributes.
    references: list[str] = []
    supertypes: list[str] = []


class Problem(Struct, frozen=True, array_like=True, gc=False):
    line: int
    message: str


class FileMeasure(Struct, frozen=True, array_like=True, gc=False):
    classes: list[JavaClass]
    problem: Problem | None = None
    package: str = ""
    imports: list[str] = []  # only measured with the design attributes
