"""Share a duplicate: one private method replaces every copy in a class, with the differences as parameters."""

import re
from collections.abc import Sequence

from rehint.edits.change import Edit
from rehint.refactorings.annotations import inherited_annotations
from rehint.refactorings.boundary import Ending
from rehint.refactorings.differences import Differences, differences
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.local_constants import is_indifferent
from rehint.refactorings.new_method import Parameter
from rehint.refactorings.outcome import Refactored, Refusal, verified
from rehint.refactorings.selection import Selection
from rehint.refactorings.value_names import name_for_values
from rehint.semantics.file import JavaFile
from rehint.semantics.types import common_type
from rehint.syntax.declarations import member_holding
from rehint.syntax.node import Node


def share_duplicate(file: JavaFile, copies: Sequence[Selection], name: str) -> Refactored:
    return Sharing(file, copies).named(name)


class Sharing:
    """Making one checks that the copies can share a method, or raises a `Refusal`."""

    def __init__(self, file: JavaFile, copies: Sequence[Selection]) -> None:
        if len({member_holding(node)[0] for copy in copies for node in copy.statements}) > 1:
            raise Refusal("the copies are in different classes")
        for selection in copies[1:]:
            differences(file, copies[0], selection)  # the cheaper check comes first
        self._file = file
        self._copies = [Extraction(file, copy) for copy in copies]
        # The method is made from the copy that asks most of it.
        self.model = min(
            self._copies, key=lambda e: (not e.method.is_static, not e.boundary.output, len(e.method.throws))
        )
        self._differences = [differences(file, self.model.selection, copy) for copy in copies]
        for copy, found in zip(self._copies, self._differences, strict=True):
            self._check(copy, found)
        self.values: dict[tuple[str, ...], list[Node]] = {}  # what each copy passes, and where the model has it
        for node in sorted({node for found in self._differences for node in found.values}, key=lambda node: node.start):
            self.values.setdefault(tuple(found.values.get(node, node).text for found in self._differences), []).append(
                node
            )
        self._replacements = self._add_parameters()

    def named(self, name: str) -> Refactored:
        model, edits = self.model, []
        for index, (copy, found) in enumerate(zip(self._copies, self._differences, strict=True)):
            arguments = [found.counterparts[local].name for local in model.method.inputs]
            edits += copy.call_edits(name, arguments + [values[index] for values in self.values])
        edits += model.method.edits(name, model.body(self._replacements))
        hosts = list(dict.fromkeys(copy.method.host for copy in self._copies))
        return verified(self._file, edits, hosts, name)

    def _check(self, copy: Extraction, found: Differences) -> None:
        model, line = self.model, copy.selection.first.line
        ours, theirs = model.boundary, copy.boundary
        if theirs.final_return:
            raise Refusal(f"the copy at line {line} returns on some paths only")
        if copy.method.constants or copy.method.is_generic:
            raise Refusal(f"the copy at line {line} rests on its own method's constants or type parameters")
        types = {
            local: parameter.type for local, parameter in zip(copy.method.inputs, copy.method.parameters, strict=True)
        }
        wanted = {
            found.counterparts[v]: p.type for v, p in zip(model.method.inputs, model.method.parameters, strict=True)
        }
        same_scratch = all(
            self._file.types.of_variable(local) == self._file.types.of_variable(found.counterparts[local])
            for local in ours.scratch
        )
        if types != wanted or not same_scratch:
            raise Refusal(f"the copy at line {line} works on variables of other types")
        ignores_result = theirs.output is None and ours.ending is Ending.COMPLETES and ours.output is not None
        same_result = (
            theirs.output is (ours.output and found.counterparts[ours.output])
            and copy.method.result == model.method.result
        )
        if theirs.ending is not ours.ending or not (ignores_result or same_result) or _exits(copy) != _exits(model):
            raise Refusal(f"the copy at line {line} hands other results to the code after it")
        if not set(model.method.throws) <= set(copy.method.throws):
            raise Refusal(f"the copy at line {line} may throw other exceptions")
        annotations = (set(inherited_annotations(e.selection.first, set())) for e in (model, copy))
        if not next(annotations) >= next(annotations):
            raise Refusal(f"the copy at line {line} stands under other annotations")

    def _add_parameters(self) -> list[Edit]:
        file, model, edits = self._file, self.model, list[Edit]()
        taken = set(re.findall(r"[\w$]+", file.tree.code[model.selection.start : model.selection.end]))
        for texts, nodes in self.values.items():
            everywhere = [found.values.get(node, node) for found in self._differences for node in nodes]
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
            edits += (Edit(node.start, node.end, name) for node in nodes)
        return edits


def _exits(copy: Extraction) -> object:
    """Which of its jumps the caller makes, and what the new method says for them."""
    boundary = copy.boundary
    jumps = sorted([*boundary.jumps, *boundary.shortcuts], key=lambda jump: jump.start)
    return [jump in boundary.jumps for jump in jumps], copy.handover.verdict, boundary.returns_values
