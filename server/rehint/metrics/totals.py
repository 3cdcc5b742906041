"""The class metrics that follow from its members alone."""

from math import sqrt

from rehint.metrics.records import JavaClass, Member, Metrics


def member_totals(members: list[Member]) -> Metrics:
    return {
        # A method inside a holder adds its decisions, but no 1 of its own.
        "cyclomatic": sum(member.cyclomatic - bool(member.holder) for member in members),
        "cognitive": sum(member.cognitive for member in members),
        # The same code weighs less in several methods than in one.
        "method_bulk": round(sqrt(sum(member.operands**2 for member in members)), 2),
        "max_cyclomatic": max((member.cyclomatic for member in members), default=0),
        "max_lines": max((member.lines for member in members), default=0),
        "max_nesting": max((member.nesting for member in members), default=0),
    }


def members_in_version(java_class: JavaClass, metrics_version: int) -> list[Member]:
    """Version 1 took an enum constant or a field as one member, with all the methods in it."""
    return (metrics_version == 1 and java_class.direct_members) or java_class.members


def metrics_in_version(java_class: JavaClass, metrics_version: int) -> Metrics:
    members = members_in_version(java_class, metrics_version)
    return java_class.metrics if members is java_class.members else java_class.metrics | member_totals(members)
