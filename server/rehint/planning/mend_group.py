"""Mends a separable group."""

from rehint.metrics.records import SeparableGroup
from rehint.planning.mending import Mending


def mend_group(mending: Mending, class_name: str, group: SeparableGroup) -> str | None:
    """Says why if it made no step."""
    return "rehint does not move members to a new class; `rehint suggest` lists them"
