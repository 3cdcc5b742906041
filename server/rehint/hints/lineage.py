"""Where the code of each method was before a change.

A method's *namesake* is its own earlier self. Its *origin* is the method that lost most of the code that it gained,
as after a renaming or an extraction. Code is compared by *shingles*: every short stretch of its skeleton.
"""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from rehint.hints.states import ClassState, MethodState, method_state
from rehint.metrics.records import JavaClass, Member

_SHINGLE = 12  # characters, which is two or three statements
_LEAST_SHARE_OF_OLD_CODE = 0.5
_LEAST_SKELETON_THAT_TELLS = 30
# These keep the search for an origin linear when thousands of methods are alike.
_SHINGLES_TO_LOOK_UP = 40
_METHODS_FOR_A_SHINGLE = 20
_ORIGINS_TO_COMPARE = 5

_WITHOUT_BRACES = str.maketrans("", "", "{}")  # adding them to a branch is only reformatting

Shingles = Counter[str]


def shingles(skeleton: str | None) -> Shingles:
    marks = (skeleton or "").translate(_WITHOUT_BRACES)
    return Counter(marks[start : start + _SHINGLE] for start in range(max(len(marks) - _SHINGLE + 1, bool(marks))))


@dataclass(slots=True, eq=False)
class Version:
    """A method on one side of the change."""

    path: str
    class_name: str
    state: MethodState
    owner: ClassState | None = None  # on the earlier side
    partner: "Version | None" = None
    lost: Shingles = field(default_factory=Counter)  # and not yet found elsewhere

    @property
    def name(self) -> str:
        return self.state.signature.partition("(")[0]

    @property
    def simple_class_name(self) -> str:
        return self.class_name.rpartition(".")[2]


@dataclass(frozen=True, slots=True)
class Past:
    namesake: Version | None
    origin: Version | None
    fresh: Shingles  # the code that came from neither


def _telling_skeleton(version: Version) -> str | None:
    skeleton = version.state.skeleton
    return skeleton if skeleton and len(skeleton) >= _LEAST_SKELETON_THAT_TELLS else None


_WAYS_TO_PAIR: tuple[Callable[[Version], Hashable], ...] = (
    lambda v: (v.path, v.class_name, v.state.signature, v.state.skeleton),
    lambda v: (v.path, v.class_name, v.state.signature),
    lambda v: (v.simple_class_name, v.state.signature, v.state.skeleton),
    lambda v: (skeleton := _telling_skeleton(v)) and (skeleton, v.state.cognitive),
    lambda v: (v.simple_class_name, v.state.signature),
    lambda v: (v.path, v.class_name, v.name),
)


class Lineage:
    def __init__(self, before: Sequence[ClassState], after: Sequence[tuple[str, JavaClass]]) -> None:
        self._earlier = [Version(old.path, old.name, state, old) for old in before for state in old.methods]
        self._later = {
            id(member): Version(path, java_class.name, method_state(member))
            for path, java_class in after
            for member in java_class.members
        }
        self._pasts: dict[int, Past] = {}
        earlier, later = self._earlier, list(self._later.values())
        for key in _WAYS_TO_PAIR:
            _pair(earlier, later, key)
            earlier, later = ([version for version in side if not version.partner] for side in (earlier, later))

    def namesake(self, member: Member) -> Version | None:
        return self._later[id(member)].partner

    def is_unchanged(self, member: Member) -> bool:
        now = self._later[id(member)]
        then = now.partner
        return then is not None and (then.state.skeleton, then.state.cognitive) == (member.skeleton, member.cognitive)

    def past(self, member: Member) -> Past:
        """Lost code is handed out once, so of two copies of a method that has gone, the second is new."""
        if id(member) not in self._pasts:
            namesake = self.namesake(member)
            code = shingles(member.skeleton)
            gained = code - shingles(namesake.state.skeleton) if namesake else code
            source = self._main_source(gained)
            taken = gained & source.lost if source else Counter()
            fresh = gained - taken
            if source:
                source.lost -= taken
            is_origin = taken.total() >= _LEAST_SHARE_OF_OLD_CODE * code.total()
            self._pasts[id(member)] = Past(namesake, source if is_origin else None, fresh)
        return self._pasts[id(member)]

    def _main_source(self, gained: Shingles) -> Version | None:
        losers = self._losers if gained else {}
        rarest = sorted((shingle for shingle in gained if losers.get(shingle)), key=lambda s: len(losers[s]))
        votes = Counter[Version]()
        for shingle in rarest[:_SHINGLES_TO_LOOK_UP]:
            queue = losers[shingle]
            while queue and not queue[0].lost[shingle]:
                queue.popleft()
            votes.update(islice(queue, _METHODS_FOR_A_SHINGLE))
        likeliest = [version for version, _ in votes.most_common(_ORIGINS_TO_COMPARE)]
        return max(likeliest, key=lambda version: (gained & version.lost).total(), default=None)

    @cached_property
    def _losers(self) -> dict[str, deque[Version]]:
        """The methods that lost each shingle."""
        losers: dict[str, deque[Version]] = {}
        for version in self._earlier:
            kept = version.partner.state.skeleton if version.partner else None
            if kept != version.state.skeleton:
                version.lost = shingles(version.state.skeleton) - shingles(kept)
                for shingle in version.lost:
                    losers.setdefault(shingle, deque()).append(version)
        return losers


def _pair(earlier: list[Version], later: list[Version], key: Callable[[Version], Hashable]) -> None:
    waiting: dict[Hashable, deque[Version]] = {}
    for version in earlier:
        if mark := key(version):
            waiting.setdefault(mark, deque()).append(version)
    for version in later if waiting else ():
        if queue := waiting.get(key(version)):
            version.partner = queue.popleft()
            version.partner.partner = version
