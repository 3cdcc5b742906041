"""The members that drive a class's score."""

from rehint.metrics.records import JavaClass, Member

_MOST_DRIVERS = 3
_LEAST_LINES = 20
_LEAST_COGNITIVE_COMPLEXITY = 12
_LEAST_SHARE_OF_THE_HEAVIEST = 0.2
_LINES_OF_A_TANGLE = 100
_SHARE_OF_A_TANGLE = 0.12
_OPERANDS_FOR_A_POINT_OF_COMPLEXITY = 5


def burden(member: Member) -> int:
    return member.operands + _OPERANDS_FOR_A_POINT_OF_COMPLEXITY * member.cognitive


def drivers(java_class: JavaClass) -> list[Member]:
    """The heaviest first. A class of many small methods has none."""
    large = [m for m in java_class.members if m.lines >= _LEAST_LINES or m.cognitive >= _LEAST_COGNITIVE_COMPLEXITY]
    heaviest = sorted(large, key=burden, reverse=True)[:_MOST_DRIVERS]
    return [member for member in heaviest if burden(member) >= _LEAST_SHARE_OF_THE_HEAVIEST * burden(heaviest[0])]


def is_tangled(java_class: JavaClass) -> bool:
    """Whether a method is the trouble, rather than the sheer size of the class."""
    total = sum(map(burden, java_class.members))
    return any(m.lines >= _LINES_OF_A_TANGLE or burden(m) >= _SHARE_OF_A_TANGLE * total for m in drivers(java_class))
