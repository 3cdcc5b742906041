"""A file on its way through a plan. Each step is offered to whoever decides, and then made or passed over."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from hashlib import blake2b

from msgspec.structs import replace

from rehint.edits.change import FileChange, moved_by
from rehint.planning.steps import Step
from rehint.refactorings.outcome import Refactored, Refusal
from rehint.semantics.file import JavaFile
from rehint.syntax.text import encode_losslessly


class Answer(Enum):
    APPLY = "apply"
    SKIP = "skip"
    QUIT = "quit"


@dataclass(frozen=True, slots=True)
class Offer:
    step: Step
    changes: list[FileChange]
    objection: str | None = None  # to the name that was just asked for


# Gives an answer, or another name for the step.
Decide = Callable[[Offer], Answer | str]


class Quit(Exception):  # noqa: N818 (the user's wish)
    pass


@dataclass(slots=True, eq=False)
class Anchor:
    """A place in the file that follows every edit."""

    offset: int


class Mending:
    def __init__(self, file: JavaFile, decide: Decide | None = None) -> None:
        self.original = self.file = file
        self.steps: list[Step] = []
        self._new_files: dict[str, str] = {}
        self._decide = decide
        self._anchors: list[Anchor] = []

    @property
    def changes(self) -> list[FileChange]:
        return changes_between(self.original, self.file, self._new_files)

    def anchor(self, offset: int) -> Anchor:
        self._anchors.append(Anchor(offset))
        return self._anchors[-1]

    @contextmanager
    def in_newest_file(self) -> Iterator["Mending"]:
        """Its steps count as this plan's."""
        location, text = next(reversed(self._new_files.items()))
        inner = Mending(JavaFile(location, text, self.file.index), self._decide)
        inner.steps, inner._new_files = self.steps, self._new_files
        try:
            yield inner
        finally:
            self._new_files[location] = inner.file.tree.text

    def offer(self, step: Step, make: Callable[[str], Refactored]) -> bool:
        """Whether it was made. `make` takes the name, and may raise a `Refusal`."""
        proposed = step.name or ""
        result, objection = make(proposed), None
        while self._decide:
            answer = self._decide(Offer(step, changes_between(self.file, result.file, result.new_files), objection))
            if answer is Answer.QUIT:
                raise Quit
            if answer is Answer.SKIP:
                return False
            if not isinstance(answer, str):
                break
            try:
                result, step, objection = make(answer), replace(step, name=answer), None
            except Refusal as refusal:
                objection = str(refusal)
        if not self._new_files.keys().isdisjoint(result.new_files):
            raise Refusal(f"another step makes a class {step.name} too")
        for anchor in self._anchors:
            anchor.offset = moved_by(result.edits, anchor.offset)
        self.file = result.file
        if step.name and step.name != proposed:
            self.file.proposed_names[step.name] = proposed
        self._new_files |= result.new_files
        self.steps.append(step)
        return True


def changes_between(before: JavaFile, after: JavaFile, new_files: dict[str, str]) -> list[FileChange]:
    edited = [FileChange(before.location, before.tree.text, after.tree.text)] if after is not before else []
    return edited + [FileChange(location, None, text) for location, text in new_files.items()]


def key_of(*texts: str) -> str:
    """Layout does not change it."""
    return blake2b(encode_losslessly("".join("|".join(texts).split())), digest_size=6).hexdigest()
