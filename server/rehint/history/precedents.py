"""Finds an earlier restructuring in the project that is like a proposed one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rehint.git.repository import Repository
from rehint.history.commits import Commit, first_parent_line
from rehint.history.mining import mine
from rehint.history.restructurings import EXTRACT_METHOD, MOVE_MEMBERS, Restructuring
from rehint.planning.proposals import ExtractMethod, Proposal
from rehint.project.parallel import Effort

_COMMITS_OF_THE_FILE = 30
_COMMITS_OF_THE_PROJECT = 50


@dataclass(frozen=True, slots=True)
class Precedent:
    commit: str
    date: str
    event: Restructuring = field(hash=False)


class Precedents:
    """Looks at the latest commits of one file, and of the project."""

    def __init__(self, repository: Repository, tip: str, path: str, effort: Effort) -> None:
        self._path = path
        own = repository.run("rev-list", "--first-parent", f"-{_COMMITS_OF_THE_FILE}", tip, "--", f":(literal){path}")
        line = first_parent_line(repository, tip)
        wanted = {*own.decode().split(), *(commit.id for commit in line[-_COMMITS_OF_THE_PROJECT:])}
        commits = [commit for commit in line if commit.id in wanted and commit.parent]
        mined = mine(repository, commits, effort)
        self._events: Sequence[tuple[Commit, Restructuring]] = [
            (commit, event) for commit, own in zip(commits, mined, strict=True) for event in own.restructurings
        ]

    def like(self, proposal: Proposal) -> Precedent | None:
        """Of the same kind, and as near as can be: the method, the class, the folder. Then the latest."""
        kind = EXTRACT_METHOD if isinstance(proposal, ExtractMethod) else MOVE_MEMBERS
        host = proposal.host.name if isinstance(proposal, ExtractMethod) else None

        def nearness(entry: tuple[Commit, Restructuring]) -> tuple[bool, bool, bool, int]:
            commit, event = entry
            same_class = event.class_name == proposal.class_name
            same_folder = event.path.rpartition("/")[0] == self._path.rpartition("/")[0]
            return same_class and host in event.members, same_class, same_folder, commit.time

        best = max((entry for entry in self._events if _is_like(entry[1], kind)), key=nearness, default=None)
        return Precedent(best[0].id, best[0].date, best[1]) if best else None


def _is_like(event: Restructuring, kind: str) -> bool:
    """Handing over to a new overload is no model for splitting a method."""
    return event.kind == kind and set(event.targets) != set(event.members)
