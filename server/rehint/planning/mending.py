"""A file on its way through a plan. Each step is offered to whoever decides, and then made or passed over."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from functools import partial
from hashlib import blake2b
from typing import TypeVar

from msgspec.structs import replace

from rehint.edits.change import Edit, FileChange, applied, moved_by
from rehint.planning.steps import Step
from rehint.refactorings.outcome import Refactored, Refusal
from rehint.semantics.file import JavaFile
from rehint.syntax.text import encode_losslessly

T = TypeVar("T")


class Answer(Enum):
    APPLY = "apply"
    SKIP = "skip"
    QUIT = "quit"


@dataclass(frozen=True, slots=True)
class Offer:
    step: Step
    changes: Callable[[], list[FileChange]]  # worked out only if they are looked at
    objection: str | None = None  # to the name that was just asked for


@dataclass(frozen=True, slots=True)
class Draft:
    step: Step
    edits: Callable[[str], list[Edit]]  # for a name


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
        decided = self._asked(step, make, lambda result: changes_between(self.file, result.file, result.new_files))
        if decided:
            self._adopt(decided[1], [(step, decided[0])])
        return decided is not None

    def offer_together(
        self, drafts: Sequence[Draft], verify: Callable[[list[Edit], list[str]], Refactored]
    ) -> set[str]:
        """For steps of which any may be made without the others. Gives the names of those that were made.

        `verify` takes the edits and the names. If it refuses the whole, nothing is offered.
        """
        names = [draft.step.name or "" for draft in drafts]
        proposed = [draft.edits(name) for draft, name in zip(drafts, names, strict=True)]
        whole = verify([edit for edits in proposed for edit in edits], names)
        edits, steps, taken = list[Edit](), list[tuple[Step, Step]](), set(names)
        try:
            for draft, name, own in zip(drafts, names, proposed, strict=True):
                taken.remove(name)
                make = partial(_edits_named, draft, {name: own}, taken)
                if decided := self._asked(draft.step, make, partial(self._changes_after, edits)):
                    steps.append((draft.step, decided[0]))
                    edits += decided[1]
                    taken.add(decided[0].name or "")
        finally:  # what was agreed before the user quit is made
            if steps:
                self._adopt(whole if edits == whole.edits else verify(edits, [s.name or "" for _, s in steps]), steps)
        return taken

    def _asked(
        self, step: Step, make: Callable[[str], T], show: Callable[[T], list[FileChange]]
    ) -> tuple[Step, T] | None:
        """The step under the name that was agreed, with what `make` gives for that. None if it is skipped."""
        result, objection = make(step.name or ""), None
        while self._decide:
            answer = self._decide(Offer(step, partial(show, result), objection))
            if answer is Answer.QUIT:
                raise Quit
            if answer is Answer.SKIP:
                return None
            if not isinstance(answer, str):
                break
            try:
                result, step, objection = make(answer), replace(step, name=answer), None
            except Refusal as refusal:
                objection = str(refusal)
        return step, result

    def _changes_after(self, earlier: list[Edit], edits: list[Edit]) -> list[FileChange]:
        text = self.file.tree.text
        return [FileChange(self.file.location, applied(text, earlier), applied(text, earlier + edits))]

    def _adopt(self, result: Refactored, steps: list[tuple[Step, Step]]) -> None:
        """Each step comes as it was proposed, and as it was agreed."""
        if not self._new_files.keys().isdisjoint(result.new_files):
            raise Refusal(f"another step makes a class {steps[0][1].name} too")
        for anchor in self._anchors:
            anchor.offset = moved_by(result.edits, anchor.offset)
        self.file = result.file
        self._new_files |= result.new_files
        for proposed, step in steps:
            if step.name and proposed.name and step.name != proposed.name:
                self.file.proposed_names[step.name] = proposed.name
            self.steps.append(step)


def _edits_named(draft: Draft, known: dict[str, list[Edit]], taken: set[str], name: str) -> list[Edit]:
    if name in taken:
        raise Refusal(f"another step makes a method {name}")
    return known.get(name) or draft.edits(name)


def changes_between(before: JavaFile, after: JavaFile, new_files: dict[str, str]) -> list[FileChange]:
    edited = [FileChange(before.location, before.tree.text, after.tree.text)] if after is not before else []
    return edited + [FileChange(location, None, text) for location, text in new_files.items()]


def key_of(*texts: str) -> str:
    """Layout does not change it."""
    return blake2b(encode_losslessly("".join("|".join(texts).split())), digest_size=6).hexdigest()
