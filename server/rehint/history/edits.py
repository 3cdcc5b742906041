"""How much new work each commit did on each file, judged from its diff alone.

Layout, comments, renaming, deleting code and splitting a method are not work: tidying up must not raise a score.
"""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from rehint.git.repository import Repository, path_text
from rehint.history.commits import DIFF_TREE, WITHOUT_TESTS, Commit, as_diff_requests
from rehint.metrics import tokens
from rehint.project.cache import Cache
from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.parallel import Effort, compute_missing
from rehint.project.scope import reason_from_path

_COMMITS_PER_BATCH = 100
# Attributes can call a file binary or choose its algorithm, and they are no part of the commit that is cached.
_PATCH = (*DIFF_TREE, "-p", "-U0", "-D", "--no-prefix", "--text", "--diff-algorithm=myers")

_COMMIT_LINE = re.compile(rb"\n([0-9a-f]{40,64})(?=\n)")
_PATH_LINE = re.compile(rb"\n(---|\+\+\+|rename from|rename to) ([^\n]+)")
_NOT_CODE = rb"(?![ \t]*+(?:\*|/\*|//|import\s|package\s))"
_ADDED_LINE = re.compile(rb"\n\+" + _NOT_CODE + rb"([^\n]*+)")
_REMOVED_LINE = re.compile(rb"\n-" + _NOT_CODE + rb"([^\n]*+)")
_TRAILING_COMMENT = re.compile(rb"//[^\n]*+|/\*[^\n]*?\*/|@SuppressWarnings\s*\([^)]*\)")
_METHOD_HEADER = re.compile(rb"[\w>\]][ \t]++([\w$]++)\s*+\((?:[^(){};]|\([^()]*+\))*+\)\s*+(?:throws[^{};]++)?\{")
_OPERANDS_TO_PASS_A_RESULT = 6


class Edit(Struct, frozen=True, array_like=True, gc=False):
    old_path: str | None  # None for a new file
    new_path: str | None  # None for a deleted one
    new_operands: int  # 0 if the edit was no work


def edits_of(repository: Repository, commits: Sequence[Commit], effort: Effort) -> list[list[Edit]]:
    """One list for each commit, in their order."""
    tasks = {f"{commit.id}:{commit.parent}": commit for commit in commits}
    cache = Cache("edits", list[Edit], enabled=effort.use_cache)
    work = partial(_read_batch, repository)
    edits = compute_missing("Reading recent commits", tasks, work, cache, effort, batch_size=_COMMITS_PER_BATCH)
    return [edits[key] for key in tasks]


def _read_batch(repository: Repository, commits: list[Commit]) -> list[list[Edit]]:
    output = repository.run(*_PATCH, *WITHOUT_TESTS, given=as_diff_requests(commits))
    return [list(_edits_in(patch)) for patch in _COMMIT_LINE.split(b"\n" + output)[2::2]]


def _edits_in(patch: bytes) -> Iterator[Edit]:
    for section in patch.split(b"\ndiff --git ")[1:]:
        header, _, hunks = section.partition(b"\n@@")
        paths = {label: _unquote(path) for label, path in _PATH_LINE.findall(header)}
        if b"\ndeleted file" in header:  # only its first line names it, and does so twice
            twice = header.partition(b"\n")[0]
            yield Edit(_unquote(twice[: len(twice) // 2]), None, 0)
            continue
        new_path = paths.get(b"rename to") or paths.get(b"+++")
        if new_path and not reason_from_path(new_path):
            old_path = paths.get(b"rename from") or paths.get(b"---")
            yield Edit(old_path, new_path, _new_operands(hunks) if old_path and len(hunks) <= MAX_SOURCE_BYTES else 0)


def _unquote(path: bytes) -> str | None:
    """A patch has no `-z` form: git writes unusual paths as C strings."""
    path = path.removesuffix(b"\t")
    if path.startswith(b'"'):
        path = codecs.decode(path[1:-1], "unicode_escape").encode("latin-1")
    return None if path == b"/dev/null" else path_text(path)


def _new_operands(hunks: bytes) -> int:
    added, removed = (
        _TRAILING_COMMENT.sub(b" ", b"\n".join(side.findall(hunks))) for side in (_ADDED_LINE, _REMOVED_LINE)
    )
    gained, lost = tokens.operands(added), tokens.operands(removed)
    if len(gained) < len(lost):
        return 0
    if (allowance := _cost_of_splitting(added)) and len(gained) - len(lost) <= allowance:
        return 0
    new, old = Counter(gained) - Counter(lost), Counter(lost) - Counter(gained)
    is_renaming = sorted(new.values()) == sorted(old.values()) and all(word[:1].isalpha() for word in new)
    return 0 if is_renaming else new.total()


def _cost_of_splitting(added: bytes) -> int:
    """An extraction adds only a header and a call that repeats it."""
    headers = [match for match in _METHOD_HEADER.finditer(added) if match[1] not in tokens.KEYWORDS]
    calls = Counter(tokens.calls(added)) if headers else Counter()
    called = [match[0] for match in headers if calls[tokens.call_key(match[1].decode(errors="replace"))] > 1]
    return sum(2 * len(tokens.operands(header)) + _OPERANDS_TO_PASS_A_RESULT for header in called)
