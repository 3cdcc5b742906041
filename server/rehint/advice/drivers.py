"""The members that drive a class's score."""

from rehint.java.records import JavaClass, Member

_MOST_DRIVERS = 3
_LEAST_LINES = 20
_LEAST_COGNITIVE_COMPLEXITY = 12
_OPERANDS_FOR_A_POINT_OF_COMPLEXITY = 5


def burden(member: Member) -> int:
    return member.operands + _OPERANDS_FOR_A_POINT_OF_COMPLEXITY * member.cognitive


def drivers(java_class: JavaClass) -> list[Member]:
    """The heaviest first. A class of many small methods has none."""
    large = [m for m in java_class.members if m.lines >= _LEAST_LINES or m.cognitive >= _LEAST_COGNITIVE_COMPLEXITY]
    return sorted(large, key=burden, reverse=True)[:_MOST_DRIVERS]
