"""A *plan* is the few steps that mend a hint's smells. These are plain values: they can be cached and sent."""

from msgspec import Struct


class Step(Struct, frozen=True):
    kind: str  # extract_method, extract_condition, guard_clause, share_duplicate or extract_class
    key: str  # the same whenever the same code is planned for
    class_name: str
    member: str | None
    name: str | None = None  # of the new method or class
    alternatives: list[str] = []
    parameters: list[str] = []
    form: str = ""  # of a guard clause
    subject: str = ""  # the first line of the code that it changes
    copies: int = 1
    members: list[str] = []  # that move to a new class


class Left(Struct, frozen=True):
    """A smell that the plan does not mend."""

    class_name: str
    member: str | None
    kind: str
    reason: str


class Outcome(Struct, frozen=True):
    """What becomes of one method."""

    member: str
    line: int
    cognitive: tuple[int, int]  # before and after
    lines: tuple[int, int]
    outline: list[str]


class Plan(Struct, frozen=True):
    steps: list[Step]
    outcomes: list[Outcome]
    left: list[Left]


class Target(Struct, frozen=True):
    """What to mend in a file: the smells of a class, or only those in some of its members."""

    class_name: str
    max_cognitive: int
    max_lines: int
    signatures: list[str] | None = None
    copied_elsewhere: list[str] = []  # the members that have a twin in another class
