"""The methods of one version of a file, and which of them live on in the next version."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from rehint.metrics import annotations, tokens
from rehint.metrics.code import to_code
from rehint.metrics.outline import MemberOutline, outline
from rehint.metrics.shape import body_code
from rehint.metrics.signatures import signature
from rehint.metrics.source import Source, parse_code

_LEAST_LIKENESS_OF_A_RENAMED_METHOD = 0.6
_MOST_PAIRS_TO_COMPARE = 250_000
_PREAMBLE = re.compile(rb"(?:\s*+(?:package|import)\s[^;]*+;)*+")


class Method:
    """Most methods are the same before and after a commit, so all but the code is worked out on demand."""

    def __init__(self, source: Source, member: MemberOutline) -> None:
        self.source = source
        self.member = member
        self.name = member.name
        self.declaration = source.code[member.node.start_byte : member.node.end_byte]

    @cached_property
    def code(self) -> bytes:
        return body_code(self.source, self.member)

    @cached_property
    def operands(self) -> Counter[bytes]:
        return Counter(tokens.operands(self.code))

    @cached_property
    def calls(self) -> Counter[bytes]:
        return Counter(tokens.calls(self.code))

    @cached_property
    def lines(self) -> int:
        return tokens.count_lines(self.code)

    @cached_property
    def parameter_names(self) -> set[bytes]:
        declared = (tokens.operands(self.source.text(node).encode()) for node in self.member.parameters)
        return {words[-1] for words in declared if words}

    @cached_property
    def signature(self) -> str:
        return signature(self.source, self.member)

    @property
    def role(self) -> str:
        """Its name, unless that would change with the class's."""
        return "<constructor>" if self.member.kind == "constructor" else self.signature.partition("(")[0]

    def likeness(self, other: "Method") -> float:
        total = self.operands.total() + other.operands.total()
        return 2 * (self.operands & other.operands).total() / total if total else 0.0


@dataclass(slots=True)
class ClassMethods:
    is_deprecated: bool
    methods: list[Method] = field(default_factory=list)


class FileVersion:
    """It is only parsed if it is asked for its classes."""

    def __init__(self, text: str, file_name: str) -> None:
        self._code = to_code(text)
        self._file_name = file_name
        # No change of comments, layout, package or imports touches it.
        self.substance = _PREAMBLE.sub(b"", self._code, count=1).translate(None, b" \t\r\n")

    @cached_property
    def classes(self) -> dict[str, ClassMethods] | None:
        """None if it has a syntax error: what it seems to have lost proves nothing."""
        source = parse_code(self._code, coarse=True)
        if source.error_line:
            return None
        classes: dict[str, ClassMethods] = {}
        for declared in outline(source, self._file_name):
            is_deprecated = annotations.has(annotations.DEPRECATED, source, declared.node)
            own = classes.setdefault(declared.name, ClassMethods(is_deprecated))
            own.methods += (Method(source, member) for member in declared.members)
        return classes


@dataclass(slots=True)
class MethodChanges:
    edited: list[tuple[Method, Method]] = field(default_factory=list)
    removed: list[Method] = field(default_factory=list)
    added: list[Method] = field(default_factory=list)


def compare_methods(before: list[Method], after: list[Method]) -> MethodChanges:
    """Pairs methods by signature, then by name, then by likeness. Unchanged ones are left out."""
    old_text, new_text = {m.declaration for m in before}, {m.declaration for m in after}
    changes = MethodChanges(
        removed=[method for method in before if method.declaration not in new_text],
        added=[method for method in after if method.declaration not in old_text],
    )
    _pair(changes, lambda method: (method.role, method.signature.partition("(")[2]), least_likeness=0)
    _pair(changes, lambda method: method.role, least_likeness=0)
    _pair(changes, lambda method: None, least_likeness=_LEAST_LIKENESS_OF_A_RENAMED_METHOD)
    return changes


def _pair(changes: MethodChanges, key: Callable[[Method], object], least_likeness: float) -> None:
    groups: dict[object, list[Method]] = {}
    for method in changes.added:
        groups.setdefault(key(method), []).append(method)
    if sum(len(groups.get(key(old), ())) for old in changes.removed) > _MOST_PAIRS_TO_COMPARE:
        return
    options = [(old.likeness(new), old, new) for old in changes.removed for new in groups.get(key(old), ())]
    paired: set[Method] = set()
    for likeness, old, new in sorted(options, key=lambda option: -option[0]):
        if likeness >= least_likeness and old not in paired and new not in paired:
            paired |= {old, new}
            changes.edited.append((old, new))
    changes.removed = [method for method in changes.removed if method not in paired]
    changes.added = [method for method in changes.added if method not in paired]
