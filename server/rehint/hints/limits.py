"""How much one method may hold."""

from dataclasses import dataclass

from rehint.metrics.records import Member


@dataclass(frozen=True, slots=True)
class Limits:
    max_cognitive: int
    max_lines: int  # of logic

    def times_over(self, member: Member) -> float:
        """Above 1 for a member that is over a limit."""
        return max(member.cognitive / self.max_cognitive, member.logic_lines / self.max_lines)


_BY_SENSITIVITY = {"quiet": Limits(25, 80), "balanced": Limits(20, 70), "thorough": Limits(15, 60)}


def limits_for(sensitivity: str, max_cognitive: int | None = None, max_lines: int | None = None) -> Limits:
    usual = _BY_SENSITIVITY[sensitivity]
    return Limits(max_cognitive or usual.max_cognitive, max_lines or usual.max_lines)
