"""What the gate remembers of classes and their methods. No comment or layout changes it."""

from typing import Annotated

from msgspec import Meta, Struct

from rehint.metrics.records import JavaClass, Member, Metrics

_LAYOUT_METRICS = ("loc", "max_lines")

_Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class MethodState(Struct, frozen=True, array_like=True, gc=False):
    signature: str
    cognitive: _Count
    cyclomatic: _Count
    statements: _Count  # of logic
    skeleton: str | None  # None if the state is only estimated


class ClassState(Struct, frozen=True, omit_defaults=True):
    path: str
    name: str
    metrics: Metrics
    methods: list[MethodState] = []
    # Only from a baseline of version 1: cyclomatic complexity and operands, with overloads added up.
    members: dict[str, tuple[_Count, _Count]] | None = None


def state_of(path: str, java_class: JavaClass) -> ClassState:
    metrics = {name: value for name, value in sorted(java_class.metrics.items()) if name not in _LAYOUT_METRICS}
    methods = sorted(map(method_state, java_class.members), key=lambda method: method.signature)
    return ClassState(path, java_class.name, metrics, methods)


def method_state(member: Member) -> MethodState:
    return MethodState(member.signature, member.cognitive, member.cyclomatic, member.logic_statements, member.skeleton)
