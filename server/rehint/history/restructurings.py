"""Finds the restructurings in one commit, given its files before and after."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from msgspec import Struct

from rehint.history.commits import FileChange
from rehint.history.methods import ClassMethods, Method, MethodChanges, compare_methods
from rehint.metrics import tokens

EXTRACT_METHOD = "extract_method"
MOVE_MEMBERS = "move_members"
SIMPLIFY = "simplify"

# (operands that moved, their share of the new method): the fewer, the closer the match must be.
_EVIDENCE_OF_EXTRACTION = ((6, 0.35), (4, 0.8))
_LEAST_LINES_MOVED = 10
_LEAST_LIKENESS_OF_A_MOVED_METHOD = 0.6
_LEAST_SHARE_LOST = 0.25
_LEAST_COMPLEXITY_LOST = 3
_LEAST_LINES_LOST = 8
_LEAST_SHARE_OF_OPERANDS_LOST = 0.15  # reformatting and renaming lose none

_CHAINED_CONSTRUCTOR = re.compile(rb"\bthis\s*\(")

Classes = dict[str, ClassMethods]


class Restructuring(Struct, frozen=True, array_like=True, gc=False):
    """The path, class, members and line are those from before the commit."""

    kind: str
    path: str
    class_name: str
    members: list[str]  # the method that shrank, or the methods that moved
    member_line: int
    targets: list[str]  # the new methods, or the classes that the members moved to
    old_blob: str
    new_blob: str
    signatures: list[str] = []  # of the members

    @property
    def mended(self) -> list[str]:
        """The signatures of the methods that were themselves restructured. One that moved stayed as it was."""
        return [] if self.kind == MOVE_MEMBERS else self.signatures


@dataclass(frozen=True, slots=True)
class FileVersions:
    change: FileChange
    before: Classes
    after: Classes


@dataclass(frozen=True, slots=True)
class _ClassChange:
    file: FileChange
    old_name: str | None
    new_name: str | None
    methods: MethodChanges

    def event(self, kind: str, methods: Sequence[Method], targets: list[str]) -> Restructuring:
        assert self.file.old_path and self.old_name and self.file.old_blob and self.file.new_blob
        return Restructuring(
            kind=kind,
            path=self.file.old_path,
            class_name=self.old_name,
            members=[method.name for method in methods],
            member_line=methods[0].member.line,
            targets=sorted(set(targets)),
            old_blob=self.file.old_blob,
            new_blob=self.file.new_blob,
            signatures=[method.signature for method in methods],
        )


# Each method that the commit added, with its class, by its call key.
_NewMethods = dict[bytes, list[tuple[_ClassChange, Method]]]


def find_restructurings(files: Iterable[FileVersions]) -> list[Restructuring]:
    changes = [change for file in files for change in _class_changes(file)]
    new_methods: _NewMethods = {}
    for change in changes:
        for method in change.methods.added:
            new_methods.setdefault(tokens.call_key(method.name), []).append((change, method))
    # A class that was moved or deleted as a whole was not restructured.
    survivors = [change for change in changes if change.old_name and change.new_name]
    return [event for change in survivors for event in _restructurings_of(change, new_methods)]


def name_after(class_name: str, old_path: str, new_path: str) -> str:
    """A class's name once its file is renamed."""
    top, dot, nested = class_name.partition(".")
    return PurePosixPath(new_path).stem + dot + nested if top == PurePosixPath(old_path).stem else class_name


def _class_changes(file: FileVersions) -> Iterator[_ClassChange]:
    unmatched = dict(file.after)
    for old_name, old in file.before.items():
        new_name = _later_name(old_name, file, unmatched)
        new = unmatched.pop(new_name, None)
        # A library renames a class by leaving a deprecated shell under the old name.
        if new and new.is_deprecated <= old.is_deprecated:
            yield _ClassChange(file.change, old_name, new_name, compare_methods(old.methods, new.methods))
    for new_name, new in unmatched.items():
        yield _ClassChange(file.change, None, new_name, MethodChanges(added=new.methods))


def _later_name(name: str, file: FileVersions, unmatched: Classes) -> str:
    """It may have been nested, un-nested, or renamed with its file."""
    if name in unmatched or not (file.change.old_path and file.change.new_path):
        return name
    own = name.rpartition(".")[2]
    namesakes = (other for other in unmatched if other.rpartition(".")[2] == own and other not in file.before)
    return next(namesakes, name_after(name, file.change.old_path, file.change.new_path))


def _restructurings_of(change: _ClassChange, new_methods: _NewMethods) -> Iterator[Restructuring]:
    moved = [(old, home) for old in change.methods.removed if (home := _new_home(old, change, new_methods))]
    for old, new in change.methods.edited:
        if extracted := _extracted_from(old, new, change, new_methods):
            yield change.event(EXTRACT_METHOD, [old], [method.name for method in extracted])
        elif _was_simplified(old, new):
            yield change.event(SIMPLIFY, [old], [])
    if sum(method.lines for method, _ in moved) >= _LEAST_LINES_MOVED:
        yield change.event(MOVE_MEMBERS, [method for method, _ in moved], [home for _, home in moved])


def _new_home(method: Method, origin: _ClassChange, new_methods: _NewMethods) -> str | None:
    for change, namesake in new_methods.get(tokens.call_key(method.name), ()):
        if change is not origin and method.likeness(namesake) >= _LEAST_LIKENESS_OF_A_MOVED_METHOD:
            return change.new_name
    return None


def _extracted_from(old: Method, new: Method, change: _ClassChange, new_methods: _NewMethods) -> list[Method]:
    """The new methods that `new` calls and that hold what `old` lost."""
    extracted = []
    for callee in _new_callees(new, change, new_methods):
        # Swapping a few calls for another class's new convenience method restructures nothing here.
        if callee.source is not new.source and old.lines - new.lines < _LEAST_LINES_LOST:
            continue
        helpers = {callee, *_new_callees(callee, change, new_methods)}
        held = sum((helper.operands for helper in helpers), Counter[bytes]())
        # What is now passed as an argument has moved too, and may go by another name there.
        lost = old.operands - (new.operands - _arguments_of_calls(new, callee))
        moved = (lost & held).total()
        renamed = sum((callee.operands - lost)[name] for name in callee.parameter_names)
        share = max(
            (lost & callee.operands).total() / max(1, callee.operands.total() - renamed),
            moved / max(1, held.total()),
        )
        really_lost = ((old.operands - new.operands) & held).total()
        if really_lost >= 2 and any(moved >= count and share >= least for count, least in _EVIDENCE_OF_EXTRACTION):
            extracted.append(callee)
    return extracted


def _new_callees(caller: Method, change: _ClassChange, new_methods: _NewMethods) -> Iterator[Method]:
    keys = {*caller.calls, *(name[::-1] for name in re.findall(rb"::\s*([\w$]+)", caller.code))}
    for key in sorted(keys & new_methods.keys()):
        own = [method for home, method in new_methods[key] if home is change]
        yield from (method for method in own or [m for _, m in new_methods[key]] if method is not caller)
    if _CHAINED_CONSTRUCTOR.search(caller.code):
        yield from (m for m in change.methods.added if m.member.kind == "constructor" and m is not caller)


def _arguments_of_calls(caller: Method, callee: Method) -> Counter[bytes]:
    """Those that are plain names or literals."""
    lists = re.findall(re.escape(callee.name.encode()) + rb"\s*\(([^()]*)\)", caller.code)
    return Counter(tokens.operands(b" ".join(lists)))


def _was_simplified(old: Method, new: Method) -> bool:
    if new.operands.total() > (1 - _LEAST_SHARE_OF_OPERANDS_LOST) * old.operands.total():
        return False
    complexity = old.member.cyclomatic
    if complexity - new.member.cyclomatic >= max(_LEAST_COMPLEXITY_LOST, _LEAST_SHARE_LOST * complexity):
        return True
    return old.lines - new.lines >= max(_LEAST_LINES_LOST, _LEAST_SHARE_LOST * old.lines)
