"""How numbers and members are written for people."""

from collections.abc import Sequence

from rehint.metrics.records import Member

_NAMES_IN_A_LIST = 6


def percent(probability: float) -> str:
    return f"{probability:.1%}" if probability < 0.0095 else f"{min(probability, 0.99):.0%}"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or value == int(value) else f"{value:.1f}"


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], at_most: int = _NAMES_IN_A_LIST) -> str:
    if len(names) > at_most:
        names = [*names[: at_most - 1], f"{len(names) - at_most + 1} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def member_label(member: Member) -> str:
    """An overload is told from the others by its parameters."""
    if member.kind == "initializer":
        return f"the {member.name.strip('<>')}"
    if member.kind == "field":
        return f"the initializer of {member.name}"
    if member.kind == "constructor":
        return f"the constructor {member.signature}" if member.is_overloaded else "the constructor"
    parameters = member.signature[member.signature.index("(") :] if member.is_overloaded else "()"
    holder = f"{member.holder}." if member.holder[:1] not in ("", "<") else ""
    return f"{holder}{member.name}{parameters}"


def member_shape_text(member: Member) -> str:
    return f"{count(member.lines, 'line')} and complexity {member.cyclomatic:,}"
