"""The file that advice is worked out for, and the measuring of its changed versions."""

from collections.abc import Sequence
from functools import cached_property

from rehint.metrics import tokens
from rehint.metrics.measure import measure
from rehint.metrics.outline import MemberOutline, outline
from rehint.metrics.records import JavaClass, Member, Metrics
from rehint.metrics.source import line_of, parse
from rehint.metrics.totals import member_totals
from rehint.model.file import Model
from rehint.model.wnb import columns_of
from rehint.planning.proposals import Measured, Rewrite
from rehint.planning.signals import Signals
from rehint.syntax.text import split_lines

_ADDITIVE_METRICS = ("loc", "total_operands")


class Subject:
    def __init__(self, text: str, file_name: str, model: Model) -> None:
        self.source = parse(text)
        self.lines = split_lines(text)
        self.types = {(own.name, own.line): own for own in outline(self.source, file_name)}
        self._file_name = file_name
        self._model = model

    @cached_property
    def signals(self) -> Signals:
        return Signals(self.source, self.lines)

    @cached_property
    def method_names(self) -> set[str]:
        """A new method must not overload or hide one that is declared or inherited."""
        return {name.decode(errors="replace") for name in tokens.own_calls(self.source.code)}

    def scored(self, metrics: Metrics) -> Measured:
        scorer = self._model.code
        return Measured(float(scorer.probability(columns_of([metrics], scorer.features))[0]), metrics)

    def measured_as(self, lines: Sequence[str], class_name: str) -> JavaClass | None:
        """The class, if the file had these lines. None if they do not parse."""
        result = measure(
            "\n".join(lines), self._file_name, design=self._model.needs_design_attributes, groups_from=None
        )
        return None if result.problem else next((c for c in result.classes if c.name == class_name), None)

    def after_extracting(
        self, java_class: JavaClass, host: Member, member: MemberOutline, rewrite: Rewrite
    ) -> tuple[Metrics, Member] | None:
        """The class's metrics and the host's shape. Only the host changes, so only it is measured again."""
        first, last = line_of(member.node), rewrite.host_end_line
        old = self.measured_as(["class X {", *self.lines[first - 1 : last], "}"], "X")
        new = self.measured_as(["class X {", *rewrite.applied_to(self.lines, first, last), "}"], "X")
        if old is None or new is None or len(old.members) != 1:
            return None
        if self._model.needs_design_attributes:  # those do not add up member by member
            whole = self.measured_as(rewrite.applied_to(self.lines), java_class.name)
            return (whole.metrics, new.members[0]) if whole else None
        totals = member_totals([other for other in java_class.members if other is not host] + new.members)
        sums = {m: java_class.metrics[m] + new.metrics[m] - old.metrics[m] for m in _ADDITIVE_METRICS}
        return java_class.metrics | totals | sums, new.members[0]
