"""What measuring a file yields: plain values that can be cached and sent between processes."""

from msgspec import Struct

# Raise this when a metric's definition changes: caches are dropped, and older models ask to be retrained.
METRICS_VERSION = 2

LEAST_LINES_OF_A_RUN = 8
LEAST_LINES_OF_A_GROUP = 40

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
    signature: str  # `visit(Node, List)`; it starts with the holder, as in `OPEN.close()`
    is_overloaded: bool
    holder: str  # the enum constant, field or initializer that it is declared in, if any
    logic_lines: int  # a table of data counts as one
    logic_statements: int
    skeleton: str  # its punctuation, by which the gate knows its code again
    fingerprint: int  # the same for every copy of its body; 0 if a copy would not matter
    suppressed: bool
    generated: bool

    @property
    def span(self) -> int:
        """Lines from the first to the last, blank ones included."""
        return self.end_line - self.line + 1


class Run(Struct, frozen=True, array_like=True, gc=False):
    """One of the places of a repeat."""

    member: int  # an index into the members of the class
    start_line: int
    end_line: int
    lines: int  # of code
    first_piece: int  # of the member's skeleton


class Repeat(Struct, frozen=True, array_like=True, gc=False):
    """Code that a class has several times, equal but for variables, constants, comments and layout."""

    runs: list[Run]
    pieces: int


class SeparableGroup(Struct, frozen=True, array_like=True, gc=False):
    methods: list[str]  # the largest first; a name stands for all its overloads
    fields: list[str]
    lines: int
    line: int  # of its first member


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
    repeats: list[Repeat] = []
    groups: list[SeparableGroup] | None = None  # None if they were not looked for
    # The members as version 1 of the metrics had them, each holder whole. Empty if they are the same.
    direct_members: list[Member] = []


class Problem(Struct, frozen=True, array_like=True, gc=False):
    line: int
    message: str


class FileMeasure(Struct, frozen=True, array_like=True, gc=False):
    classes: list[JavaClass]
    problem: Problem | None = None
    package: str = ""
    imports: list[str] = []  # only measured with the design attributes
