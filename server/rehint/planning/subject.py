"""The file that proposals are worked out for, and the measuring of its changed versions."""

import os
from functools import cached_property

from rehint.edits.change import Edit, applied
from rehint.metrics.measure import measure
from rehint.metrics.records import JavaClass, Member, Metrics
from rehint.metrics.totals import member_totals
from rehint.model.file import Model
from rehint.model.wnb import columns_of
from rehint.planning.proposals import Measured
from rehint.planning.signals import Signals
from rehint.semantics.file import JavaFile
from rehint.syntax.node import Node
from rehint.syntax.text import readable

_ADDITIVE_METRICS = ("loc", "total_operands")


class Subject:
    def __init__(self, file: JavaFile, model: Model) -> None:
        self.file = file
        self.file_name = os.path.basename(file.location)
        self._model = model

    @cached_property
    def signals(self) -> Signals:
        return Signals(self.file)

    def scored(self, metrics: Metrics) -> Measured:
        scorer = self._model.code
        return Measured(float(scorer.probability(columns_of([metrics], scorer.features))[0]), metrics)

    def measured_as(self, text: str, class_name: str) -> JavaClass | None:
        """The class, if the file had this text. None if it does not parse."""
        result = measure(readable(text), self.file_name, design=self._model.needs_design_attributes, groups_from=None)
        return None if result.problem else next((c for c in result.classes if c.name == class_name), None)

    def after(
        self, java_class: JavaClass, host: Member, node: Node, edits: list[Edit]
    ) -> tuple[Metrics, Member] | None:
        """The class's metrics and the host's shape. Where it is enough, only the host is measured again."""
        text = self.file.tree.text
        if self._model.needs_design_attributes or java_class.direct_members or host.kind == "field":
            whole = self.measured_as(applied(text, edits), java_class.name)
            twins = [member for member in whole.members if member.signature == host.signature] if whole else []
            return (whole.metrics, twins[0] if twins else host) if whole else None
        inside = applied(text, [edit for edit in edits if node.start <= edit.start < node.end], node.start, node.end)
        beside = "".join(edit.text for edit in edits if edit.start >= node.end)
        old, new = (self.measured_as(f"class X {{\n{code}\n}}", "X") for code in (node.text, inside + beside))
        if old is None or new is None or not new.members:
            return None
        totals = member_totals([other for other in java_class.members if other is not host] + new.members)
        sums = {m: java_class.metrics[m] + new.metrics[m] - old.metrics[m] for m in _ADDITIVE_METRICS}
        return java_class.metrics | totals | sums, new.members[0]
