"""The workspace's hints, for an editor's list: classes, with their flagged methods and their smells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rehint.hints.findings import Finding, Hint, most_likely_first
from rehint.hints.smells import Smell
from rehint.lsp.document import Document
from rehint.reports.documents import Document as Json
from rehint.reports.editor_text import label, paused_text
from rehint.reports.hint_text import hint as hint_text
from rehint.reports.hint_text import smell_text, subject
from rehint.reports.wording import percent
from rehint.workspace.visibility import FileHints


@dataclass(frozen=True, slots=True)
class _File:
    hints: FileHints
    uri: str
    document: Document | None

    def line(self, reviewed_line: int) -> int:
        return self.document.line(reviewed_line) if self.document else reviewed_line


def overview(files: Sequence[FileHints], documents: Mapping[str, Document], folders: Sequence[Path]) -> Json:
    spellings = {folder.resolve(): folder for folder in folders}
    listed = {}
    for hints in files:
        document = documents.get(location := hints.file.location)
        listed[location] = _File(hints, document.uri if document else _uri(Path(location), spellings), document)
    flagged = most_likely_first(finding for hints in files for finding in hints.classes)
    methods = most_likely_first(method for hints in files for method in hints.methods)
    hosts = dict.fromkeys(m.owner for m in methods if m.owner not in listed[m.location].hints.classes)
    causes = {hint: cause for hints in files for hint, cause in hints.hidden}
    return {
        "candidates": [_class(listed[finding.location], finding, finding.smells) for finding in flagged],
        "others": [_class(listed[finding.location], finding, []) for finding in hosts],
        "hidden": [
            _hint(listed[hint.location], hint, []) | {"label": subject(hint), "cause": causes[hint]}
            for hint in most_likely_first(causes)
        ],
    }


def _class(file: _File, finding: Finding, smells: Sequence[Smell]) -> Json:
    """A smell that lies in a listed method stands under that method."""
    methods = [method for method in file.hints.methods if method.owner is finding]
    in_methods = {id(smell) for method in methods for smell in method.smells}
    return _hint(file, finding, [smell for smell in smells if id(smell) not in in_methods]) | {
        "smellsLeft": len(smells or in_methods),
        "methods": [_hint(file, method, method.smells) for method in most_likely_first(methods)],
    }


def _hint(file: _File, hint: Hint, smells: Sequence[Smell]) -> Json:
    return {
        "uri": file.uri,
        "name": hint.name,
        "label": label(hint),
        "line": file.line(hint.line),
        "probability": hint.probability,
        "percent": percent(hint.probability),
        "message": hint_text(hint),
        "paused": paused_text(file.hints.problem) if file.hints.problem else None,
        "smellsLeft": len(hint.smells),
        "smells": [{"text": smell_text(smell, hint), "line": file.line(smell.line)} for smell in smells],
    }


def _uri(path: Path, spellings: Mapping[Path, Path]) -> str:
    """The editor knows a folder by the path that it was opened with, links and all."""
    spelt = (opened / path.relative_to(real) for real, opened in spellings.items() if path.is_relative_to(real))
    return next(spelt, path).as_uri()
