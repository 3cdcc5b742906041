"""The methods of a project that have the same body."""

from collections.abc import Iterable
from typing import NamedTuple

from rehint.metrics.records import JavaClass, Member

LEAST_LINES_OF_A_TWIN = 15


class Twin(NamedTuple):
    location: str
    java_class: JavaClass
    member: Member


def may_have_twins(member: Member) -> bool:
    return bool(member.fingerprint) and member.logic_lines >= LEAST_LINES_OF_A_TWIN


class Twins:
    """An index by fingerprint, which one thread may read while another writes."""

    def __init__(self) -> None:
        self._fingerprints: dict[str, set[int]] = {}  # by location
        self._twins: dict[int, dict[str, list[Twin]]] = {}  # by fingerprint and location
        self._ordered: dict[int, list[Twin]] = {}

    def knows(self, location: str) -> bool:
        return location in self._fingerprints

    def locations(self) -> list[str]:
        return list(self._fingerprints)

    def record(self, location: str, classes: Iterable[JavaClass]) -> None:
        """Replaces what was known of that file."""
        in_file: dict[int, list[Twin]] = {}
        for java_class in classes:
            # A silenced copy has been accepted, and a deprecated one is on its way out.
            if not (java_class.suppressed or java_class.metrics["deprecated"]):
                for member in java_class.members:
                    if member.fingerprint and not (member.suppressed or member.generated):
                        in_file.setdefault(member.fingerprint, []).append(Twin(location, java_class, member))
        for fingerprint in self._fingerprints.get(location, set()) - in_file.keys():
            self._twins[fingerprint].pop(location, None)
        for fingerprint, twins in in_file.items():
            self._twins.setdefault(fingerprint, {})[location] = twins
        for fingerprint in (*self._fingerprints.get(location, ()), *in_file) if self._ordered else ():
            self._ordered.pop(fingerprint, None)
        self._fingerprints[location] = set(in_file)

    def of(self, member: Member) -> list[Twin]:
        """Every method with this one's body, in the order of their places."""
        if (ordered := self._ordered.get(member.fingerprint)) is None:
            by_file = sorted(self._twins.get(member.fingerprint, {}).copy().items())
            ordered = self._ordered[member.fingerprint] = [twin for _, twins in by_file for twin in twins]
        return ordered
