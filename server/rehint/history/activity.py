"""The history features: how much recent work each file and its folder have seen, as of one commit."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import log1p

from msgspec import Struct

from rehint.git.repository import Repository
from rehint.history.commits import DAY, YEAR, Commit, first_parent_line
from rehint.history.edits import Edit, edits_of
from rehint.project.cache import Cache
from rehint.project.parallel import Effort
from rehint.project.scope import reason_from_path

WINDOW = 2 * YEAR
_HALF_LIFE = 180 * DAY
_MOST_COMMITS = 5000
_SHARE_OF_AN_IMPORT = 0.3  # files that arrive in such numbers were written earlier, somewhere else
_SHARE_OF_A_SECONDARY_CLASS = 0.25
# A small folder is judged partly by its parent, and that by the project, as if it had this many more files.
_BORROWED_FROM_PARENT = 3
_BORROWED_FROM_PROJECT = 5
# History counts in full once it spans either of these.
_TELLING_SPAN = YEAR // 2
_TELLING_COMMITS = 200


class FileActivity(Struct, array_like=True, gc=False):
    churn: float = 0
    folder_churn: float = 0
    age_days: float = WINDOW / DAY
    commits: int = 0


class Activity(Struct, frozen=True):
    files: dict[str, FileActivity]  # by path in the repository
    trust: float  # 0 for a history that is too short to say anything, rising to 1

    def values(self, path: str, class_name: str) -> dict[str, float] | None:
        """None for a file that is not committed."""
        file = self.files.get(path)
        if file is None or not self.trust:
            return None
        share = 1 if f"/{path}".endswith(f"/{class_name}.java") else _SHARE_OF_A_SECONDARY_CLASS
        return {
            "churn": round(file.churn * share, 3),
            "folder_churn": file.folder_churn,
            "age_days": file.age_days,
            "recent_commits": file.commits,
        }


def activity_at(repository: Repository, tip: str, effort: Effort) -> Activity:
    """Counts back from the time of `tip`, so a commit always has the same values."""
    cache = Cache("activity", Activity, enabled=effort.use_cache)
    if activity := cache.get(tip):
        return activity
    line = first_parent_line(repository, tip, f"--max-count={_MOST_COMMITS}")
    commits = [commit for commit in line if commit.time > line[-1].time - WINDOW]
    # Nothing in a root commit is work or new, and its patch would be the whole project.
    readable = [commit for commit in commits if commit.parent]
    edits = edits_of(repository, readable, effort)
    paths = [path for path in repository.java_files(tip) if not reason_from_path(path)]
    working = [commit.time for commit, own in zip(readable, edits, strict=True) if any(map(_is_work, own))]
    span = working[-1] - line[0].time if working else 0
    trust = min(1.0, max(span / _TELLING_SPAN, len(working) / _TELLING_COMMITS))
    activity = Activity(_file_activity(paths, readable, edits, line[-1].time), trust)
    cache.put(tip, activity)
    return activity


def _is_work(edit: Edit) -> bool:
    return edit.new_operands > 0


def _file_activity(
    paths: Collection[str], commits: Sequence[Commit], edits: Sequence[list[Edit]], now: int
) -> dict[str, FileActivity]:
    files = {path: FileActivity() for path in paths}
    events = dict.fromkeys(paths, 0.0)
    today = {path: path for path in paths}  # each file's path now, by its path in the commit at hand
    for commit, own in zip(reversed(commits), reversed(edits), strict=True):
        recency = 0.5 ** ((now - commit.time) / _HALF_LIFE)
        is_import = sum(edit.old_path is None for edit in own) > _SHARE_OF_AN_IMPORT * len(events)
        touched = [(edit, today.pop(edit.new_path)) for edit in own if edit.new_path and edit.new_path in today]
        # A deleted file still counts, as a quiet one: or deleting it would make its folder look busier.
        events |= {
            edit.old_path: 0.0 for edit in own if edit.old_path and not edit.new_path and edit.old_path not in events
        }
        for edit, path in touched:
            if edit.old_path:
                today[edit.old_path] = path
            elif not is_import:
                files[path].age_days = round((now - commit.time) / DAY)
                events[path] += recency
            if _is_work(edit):
                files[path].churn += recency * log1p(edit.new_operands)
                files[path].commits += 1
                events[path] += recency
    around = _folder_churn(events)
    for path, file in files.items():
        file.folder_churn = round(around[path], 3)
    return files


def _folder_churn(events: dict[str, float]) -> dict[str, float]:
    """The recency-weighted commits per file around each file."""
    folders = {path: path.rpartition("/")[0] for path in events}
    sizes = Counter(folders.values())
    totals: dict[str, float] = defaultdict(float)
    for path, folder in folders.items():
        totals[folder] += events[path]
    family_sizes, family_totals = Counter(sizes), defaultdict(float, totals)
    for folder in filter(None, sizes):
        family_sizes[folder.rpartition("/")[0]] += sizes[folder]
        family_totals[folder.rpartition("/")[0]] += totals[folder]
    project = sum(totals.values()) / max(1, len(events))

    def around(folder: str) -> float:
        parent = folder.rpartition("/")[0]
        family = _blend(family_totals[parent], family_sizes[parent], project, _BORROWED_FROM_PROJECT)
        return _blend(totals[folder], sizes[folder], family, _BORROWED_FROM_PARENT)

    by_folder = {folder: around(folder) for folder in sizes}
    return {path: by_folder[folder] for path, folder in folders.items()}


def _blend(total: float, size: int, wider_mean: float, borrowed: int) -> float:
    return (total + borrowed * wider_mean) / (size + borrowed)
