"""What is known about one text in an editor."""

from dataclasses import dataclass
from functools import cached_property

from rehint.hints.findings import Finding, Hint
from rehint.project.files import SourceFile
from rehint.syntax.text import split_lines
from rehint.workspace.visibility import FileHints


@dataclass(eq=False)
class Review:
    file: SourceFile
    text: str
    findings: list[Finding]
    hints: FileHints
    committed: dict[str, float] | None  # each class's probability at HEAD; None if that is not known
    is_complete: bool  # False while its history, or the rest of its project, is still to be read

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    def named(self, name: str) -> Hint | None:
        """A class or a method, whether it is flagged or not."""
        methods = (method for finding in self.findings for method in finding.methods)
        return next((hint for hint in (*self.hints.shown, *self.findings, *methods) if hint.name == name), None)
