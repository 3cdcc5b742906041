"""Share a duplicate: one private method replaces every copy in a class, with the differences as parameters."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rehint.edits.change import Edit, deletion, overlap, replacement, statement_deletion
from rehint.refactorings.annotations import inherited_annotations
from rehint.refactorings.boundary import Ending, boundary_of
from rehint.refactorings.differences import Differences, differences
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.local_constants import is_indifferent
from rehint.refactorings.new_method import Parameter
from rehint.refactorings.outcome import Refactored, Refusal, verified
from rehint.refactorings.presets import is_idle_declaration
from rehint.refactorings.selection import Selection
from rehint.refactorings.value_names import name_for_values
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local
from rehint.semantics.types import common_type
from rehint.syntax.declarations import member_holding
from rehint.syntax.node import Node
from rehint.syntax.statements import end_of_scope


def share_duplicate(file: JavaFile, copies: Sequence[Selection], name: str) -> Refactored:
    return Sharing(file, copies).named(name)


@dataclass(frozen=True, slots=True)
class _Copy:
    extraction: Extraction
    differences: Differences  # from the model

    def value_for(self, node: Node) -> Node:
        """What it has where the model has `node`."""
        return self.differences.values.get(node, node)


class Sharing:
    """Making one checks that the copies can share a method, or raises a `Refusal`."""

    def __init__(self, file: JavaFile, copies: Sequence[Selection]) -> None:
        _check_places(copies)
        for selection in copies[1:]:
            differences(file, copies[0], selection)  # the cheaper check comes first
        self._file = file
        # Without presets, whose values might differ.
        extractions = [
            Extraction(file, copy, boundary_of(file.flow_around(copy.first), copy.statements))
            for copy in _with_shared_comments(copies)
        ]
        # The method is made from the copy that asks most of it.
        self.model = min(
            extractions, key=lambda e: (not e.method.is_static, not e.boundary.output, len(e.method.throws))
        )
        self._copies = [_Copy(e, differences(file, self.model.selection, e.selection)) for e in extractions]
        for copy in self._copies:
            self._check(copy)
            self.model.method.writer.imports.update(copy.extraction.method.writer.imports)
        _check_result_variables(extractions)
        self.values: dict[tuple[str, ...], list[Node]] = {}  # what each copy passes, and where the model has it
        differing = {node for copy in self._copies for node in copy.differences.values}
        for node in sorted(differing, key=lambda node: node.start):
            self.values.setdefault(tuple(copy.value_for(node).text for copy in self._copies), []).append(node)
        self._replacements = self._add_parameters()

    @property
    def leaves_declarations(self) -> bool:
        """Whether a variable of some copy has to be declared again at its call."""
        return any(copy.extraction.boundary.left_behind for copy in self._copies)

    def named(self, name: str) -> Refactored:
        model, edits = self.model, []
        disputed = self._disputed_comments()
        for index, copy in enumerate(self._copies):
            arguments = [copy.differences.counterparts[local].name for local in model.method.inputs]
            arguments += [texts[index] for texts in self.values]
            comments = self._comments_at_call(copy.extraction.selection, disputed)
            edits += copy.extraction.call_edits(name, arguments, comments)
        edits += (statement_deletion(local.declaration) for local in self._left_without_a_use())
        if overlap(edits):
            raise Refusal("one copy declares a variable that only another copy uses")
        edits += model.method.edits(name, model.body(self._replacements, self._deletions_of(disputed)))
        hosts = list(dict.fromkeys(copy.extraction.method.host for copy in self._copies))
        return verified(self._file, edits, hosts, name)

    def _left_without_a_use(self) -> Iterator[Local]:
        """The variables that several copies, and nothing else, used for themselves."""
        extractions = [copy.extraction for copy in self._copies]
        users: dict[Local, list[Extraction]] = defaultdict(list)
        for extraction in extractions:
            for local in extraction.boundary.temporaries:
                users[local].append(extraction)
        for local, holders in users.items():
            if len(holders) == 1 or not is_idle_declaration(local):
                continue
            uses = holders[0].boundary.flow.member.uses[local]
            is_inside = any(e.selection.holds(local.node) for e in extractions)
            if not is_inside and all(any(e.selection.holds(use) for e in holders) for use in uses):
                yield local

    def _comments_in(self, selection: Selection) -> dict[str, str]:
        return self._file.tree.comment_texts(selection.start, selection.end)

    def _disputed_comments(self) -> set[str]:
        """The model's line comments for which another copy says something else. They may be untrue of that copy."""
        ours, disputed = self._comments_in(self.model.selection).keys(), set[str]()
        for copy in self._copies:
            theirs = self._comments_in(copy.extraction.selection).keys()
            if theirs - ours:
                disputed |= ours - theirs
        return {key for key in disputed if key.startswith("//")}

    def _comments_at_call(self, selection: Selection, disputed: set[str]) -> list[str]:
        moved = self._comments_in(self.model.selection).keys() - disputed
        return [text for key, text in self._comments_in(selection).items() if key not in moved]

    def _deletions_of(self, disputed: set[str]) -> list[Edit]:
        tree, model = self._file.tree, self.model.selection
        return [
            deletion(tree, start, end)
            if tree.starts_line(start)
            else Edit(model.start + len(tree.text[model.start : start].rstrip()), end, "")
            for start, end in tree.comments_between(model.start, model.end)
            if disputed & tree.comment_texts(start, end).keys() and model.first.start < start < model.last.end
        ]

    def _check(self, copy: _Copy) -> None:
        model, method = self.model, copy.extraction.method
        subject = f"the copy at line {copy.extraction.selection.first.line}"
        if copy.extraction.boundary.final_return:
            raise Refusal(f"{subject} returns on some paths only")
        if method.constants or method.is_generic:
            raise Refusal(f"{subject} rests on its own method's constants or type parameters")
        if not self._has_same_variables(copy):
            raise Refusal(f"{subject} works on variables of other types")
        if not self._has_same_results(copy):
            raise Refusal(f"{subject} hands other results to the code after it")
        is_sneaky = any("SneakyThrows" in annotation for annotation in _annotations_of(model))
        if not set(model.method.throws) <= set(method.throws) or (is_sneaky and model.method.throws != method.throws):
            raise Refusal(f"{subject} may throw other exceptions")
        if not _annotations_of(model) >= _annotations_of(copy.extraction) or method.is_strict != model.method.is_strict:
            raise Refusal(f"{subject} stands under other annotations or modifiers")

    def _has_same_variables(self, copy: _Copy) -> bool:
        counterparts, type_of = copy.differences.counterparts, self._file.types.of_variable
        wanted = {counterparts[local]: written for local, written in _parameter_types(self.model).items()}
        return wanted == _parameter_types(copy.extraction) and all(
            type_of(local) == type_of(counterparts[local]) for local in self.model.boundary.scratch
        )

    def _has_same_results(self, copy: _Copy) -> bool:
        ours, theirs = self.model.boundary, copy.extraction.boundary
        if theirs.ending is not ours.ending or _exits(copy.extraction) != _exits(self.model):
            return False
        if ours.output and not theirs.output and ours.ending is Ending.COMPLETES:  # it ignores the result
            return True
        expected = copy.differences.counterparts[ours.output] if ours.output else None
        return theirs.output is expected and copy.extraction.method.result == self.model.method.result

    def _add_parameters(self) -> list[Edit]:
        file, model, edits = self._file, self.model, list[Edit]()
        taken = set(re.findall(r"[\w$]+", file.tree.code[model.selection.start : model.selection.end]))
        for texts, nodes in self.values.items():
            everywhere = [copy.value_for(node) for copy in self._copies for node in nodes]
            shared = common_type([file.types.standalone(node) for node in everywhere])
            written = model.method.writer.spelled(shared, " and ".join(dict.fromkeys(texts)))
            if not all(is_indifferent(file, node) for node in everywhere):
                raise Refusal(f"{texts[0]} at line {nodes[0].line} has to stay a constant")
            if any(edit.start <= node.start < edit.end for edit in model.handover.edits for node in nodes):
                raise Refusal(f"the copies return different values at line {nodes[0].line}")
            if any(member_holding(node)[1] is not model.method.host for node in nodes):
                raise Refusal(f"the copies differ inside a class of their own, at line {nodes[0].line}")
            name = name_for_values(file, nodes[0], texts, written, taken)
            taken.add(name)
            model.method.parameters.append(Parameter(name, written))
            edits += (replacement(file.tree, node.start, node.end, name) for node in nodes)
        return edits


def _check_places(copies: Sequence[Selection]) -> None:
    if len({member_holding(copy.first)[0] for copy in copies}) > 1:
        raise Refusal("the copies are in different classes")
    if any(later.start < earlier.end for earlier, later in pairwise(sorted(copies, key=lambda copy: copy.start))):
        raise Refusal("the copies overlap")


def _check_result_variables(extractions: Sequence[Extraction]) -> None:
    """A call that returns a value or null declares a variable for that, each under the same name."""
    scope_end = 0
    for copy in sorted(extractions, key=lambda copy: copy.selection.start):
        if copy.declares_a_result:
            if copy.selection.start < scope_end:
                raise Refusal("the copies follow one another, and each returns a value on some paths only")
            scope_end = end_of_scope(copy.selection.first)


def _with_shared_comments(copies: Sequence[Selection]) -> list[Selection]:
    """A comment above or after the copies stays where it is, unless they all have it."""
    tree = copies[0].first.tree
    shares_above = len({tuple(tree.comment_texts(copy.start, copy.first.start)) for copy in copies}) == 1
    shares_after = len({tuple(tree.comment_texts(copy.last.end, copy.end)) for copy in copies}) == 1
    return [
        Selection(c.statements, c.start if shares_above else c.first.start, c.end if shares_after else c.last.end)
        for c in copies
    ]


def _parameter_types(extraction: Extraction) -> dict[Local, str]:
    method = extraction.method
    return {local: parameter.type for local, parameter in zip(method.inputs, method.parameters, strict=True)}


def _annotations_of(extraction: Extraction) -> set[str]:
    return set(inherited_annotations(extraction.selection.statements, set()))


def _exits(copy: Extraction) -> object:
    """Which of its jumps the caller makes, and what the new method says for them."""
    boundary = copy.boundary
    jumps = sorted([*boundary.jumps, *boundary.shortcuts], key=lambda jump: jump.start)
    return [jump in boundary.jumps for jump in jumps], copy.handover.verdict, boundary.returns_values
