"""What is known about one text in an editor."""

import os
from dataclasses import dataclass, field
from functools import cached_property

from rehint.hints.findings import Finding
from rehint.planning.proposals import Proposal
from rehint.project.files import SourceFile
from rehint.syntax.locate import Locator
from rehint.syntax.text import split_lines
from rehint.workspace.advising import advise_on_text


@dataclass(eq=False)
class Review:
    file: SourceFile
    text: str
    findings: list[Finding]
    shown: list[Finding]  # the candidates that the user wants to see
    committed: dict[str, float] | None  # each class's probability at HEAD; None if that is not known
    is_complete: bool  # False while its history is still to be read
    _proposals: dict[int, list[Proposal]] = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.text)

    def finding(self, name: str) -> Finding | None:
        return next((finding for finding in (*self.shown, *self.findings) if finding.name == name), None)

    def proposals(self, finding: Finding) -> list[Proposal]:
        """Worked out when they are first asked for."""
        if id(finding) not in self._proposals:
            file_name = os.path.basename(self.file.location)
            advice = advise_on_text(self.text, file_name, finding.model, [finding.java_class], "helpful")
            self._proposals[id(finding)] = advice[0]
        return self._proposals[id(finding)]
