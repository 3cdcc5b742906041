"""How numbers and members are written for people."""

from rehint.metrics.records import Member


def percent(probability: float) -> str:
    return f"{probability:.1%}" if probability < 0.0095 else f"{min(probability, 0.99):.0%}"


def percent_change(before: float, after: float) -> str:
    """With as many digits as it takes to show the change."""
    digits = 0 if abs(before - after) >= 0.02 else 1 if abs(before - after) >= 0.001 else 2
    return f"{before:.{digits}%} → {after:.{digits}%}"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or value == int(value) else f"{value:.1f}"


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def member_label(member: Member) -> str:
    if member.kind == "initializer":
        return f"the {member.name.strip('<>')}"
    if member.kind == "field":
        return f"the initializer of {member.name}"
    return "the constructor" if member.kind == "constructor" else f"{member.name}()"


def member_shape_text(member: Member) -> str:
    return f"{count(member.lines, 'line')} and complexity {member.cyclomatic:,}"
