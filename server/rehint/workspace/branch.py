"""Narrows hints down to the code that the current branch has changed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rehint.git.program import GitError
from rehint.git.repository import Repository
from rehint.hints.findings import Hint
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.scan import source_text
from rehint.syntax.text import decode, split_lines
from rehint.workspace.visibility import FileHints

_TRUNKS = ("main", "master", "develop", "trunk")
_TRUNK_REFERENCES = (
    "refs/remotes/*/HEAD",
    *(f"refs/{place}/{name}" for place in ("heads", "remotes/*") for name in _TRUNKS),
)


def changed_on_the_branch(files: Sequence[FileHints], open_texts: Mapping[str, str]) -> list[FileHints]:
    """Uncommitted changes count too. Raises a `GitError` for a file that is in no repository."""
    by_repository = defaultdict(list)
    for hints in files:
        by_repository[hints.file.project.require_repository()].append(hints)
    narrowed = []
    for repository, its_files in by_repository.items():
        base = _branch_point(repository)
        blobs = repository.java_files(base) if base else {}
        with repository.blobs() as reader:
            for hints in its_files:
                blob, location = blobs.get(hints.file.path_in_git), hints.file.location
                before = decode((blob and reader.read(blob, MAX_SOURCE_BYTES)) or b"")
                narrowed.append(_changed(hints, before, open_texts.get(location) or source_text(location)))
    return narrowed


def _branch_point(repository: Repository) -> str | None:
    """The latest commit that HEAD shares with a trunk. On a trunk, that is HEAD itself."""
    head = repository.commit_named("HEAD")
    trunks = repository.run("for-each-ref", "--format=%(objectname)", *_TRUNK_REFERENCES).decode().split()
    try:
        return repository.run("merge-base", head, *trunks).decode().strip() if head and trunks else head
    except GitError:  # they share no history, or none that a shallow clone has
        return head


def _changed(hints: FileHints, before: str, after: str) -> FileHints:
    old_code, lines = "".join(before.split()), split_lines(after)

    def is_changed(hint: Hint) -> bool:
        return "".join("".join(lines[hint.line - 1 : hint.end_line]).split()) not in old_code

    hidden = [(hint, cause) for hint, cause in hints.hidden if is_changed(hint)]
    classes, methods = list(filter(is_changed, hints.classes)), list(filter(is_changed, hints.methods))
    return FileHints(hints.file, classes, methods, hidden, hints.problem)
