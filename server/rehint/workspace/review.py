"""What is known about one text in an editor."""

from dataclasses import dataclass, field
from functools import cached_property

from rehint.hints.findings import Finding, MethodFinding
from rehint.planning.proposals import Proposal
from rehint.project.files import SourceFile
from rehint.semantics.file import JavaFile
from rehint.syntax.locate import Locator
from rehint.syntax.text import split_lines
from rehint.workspace.advising import advise_on, target_of
from rehint.workspace.opening import Snapshots


@dataclass(eq=False)
class Review:
    file: SourceFile
    text: str
    findings: list[Finding]
    shown: list[Finding]  # the candidates that the user wants to see
    shown_methods: list[MethodFinding]
    committed: dict[str, float] | None  # each class's probability at HEAD; None if that is not known
    is_complete: bool  # False while its history, or the rest of its project, is still to be read
    _proposals: dict[int, list[Proposal]] = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.text)

    @cached_property
    def java_file(self) -> JavaFile:
        return Snapshots().of(self.file, self.text.encode(errors="replace")).open()

    def finding(self, name: str) -> Finding | None:
        return next((finding for finding in (*self.shown, *self.findings) if finding.name == name), None)

    def proposals(self, finding: Finding) -> list[Proposal]:
        """Worked out when they are first asked for."""
        if id(finding) not in self._proposals:
            target = target_of(finding)
            advice = advise_on(self.java_file, finding.model, finding.java_class, target, "helpful", with_plan=False)
            self._proposals[id(finding)] = advice.proposals
        return self._proposals[id(finding)]
