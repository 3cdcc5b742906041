"""The *design attributes*: the 26 of the published method, and the Maintainability Index."""

from math import log, log2

from tree_sitter import Node

from rehint.metrics import tokens
from rehint.metrics.essential import essential_complexity
from rehint.metrics.outline import TypeOutline
from rehint.metrics.records import Metrics
from rehint.metrics.shape import body_code
from rehint.metrics.source import Source

_DISCRIMINATIONS_PER_SECOND = 18  # the Stroud number


def design_attributes(source: Source, declared: TypeOutline, shape: Metrics, references: list[str]) -> Metrics:
    """Those that one file can give and that `shape` does not hold yet."""
    halstead = _halstead(source.code_without(declared.node, declared.inner_types))
    volume = halstead["halstead_volume"]
    index = 171 - 5.2 * log(max(volume, 1)) - 0.23 * shape["cyclomatic"] - 16.2 * log(max(shape["loc"], 1))
    attributes = {
        **_mccabe(source, declared, shape),
        **halstead,
        "coupling_between_objects": len(references),
        "response_for_class": _response(source, declared),
        "weighted_methods": len(declared.methods),
        "percent_public_data": _percent_public_data(declared),
        "maintainability_index": max(0.0, index * 100 / 171),
    }
    return {name: round(value, 6) for name, value in attributes.items()}


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0


def _mccabe(source: Source, declared: TypeOutline, shape: Metrics) -> Metrics:
    flows = [member.flow for member in declared.direct_members]
    essential = sum(essential_complexity(source, member) for member in declared.direct_members)
    decisions = sum(flow.decisions for flow in flows)
    conditions = decisions + sum(flow.logical_operators for flow in flows)
    entries = shape["cyclomatic"] - conditions
    return {
        "essential": essential,
        "cyclomatic_density": _ratio(shape["cyclomatic"], shape["loc"]),
        "decision_density": _ratio(conditions, decisions),
        "essential_density": _ratio(essential - entries, conditions),
        "branch_count": 2 * decisions + sum(flow.switches - flow.cases for flow in flows),
        "condition_count": conditions,
        "decision_count": decisions,
        "maintenance_severity": _ratio(essential, shape["cyclomatic"]),
    }


def _halstead(code: bytes) -> Metrics:
    operands, operators = tokens.operands(code), tokens.operators(code)
    unique_operands = len(set(operands))
    length = len(operands) + operators.total()
    volume = length * log2(max(1, unique_operands + len(operators)))
    difficulty = len(operators) / 2 * _ratio(len(operands), unique_operands)
    return {
        "total_operators": operators.total(),
        "unique_operands": unique_operands,
        "unique_operators": len(operators),
        "halstead_length": length,
        "halstead_volume": volume,
        "halstead_difficulty": difficulty,
        "halstead_level": _ratio(1, difficulty),
        "halstead_effort": difficulty * volume,
        "halstead_time": difficulty * volume / _DISCRIMINATIONS_PER_SECOND,
    }


def _response(source: Source, declared: TypeOutline) -> int:
    called = {call for member in declared.direct_members for call in tokens.calls(body_code(source, member))}
    names = filter(None, (method.child_by_field_name("name") for method in declared.methods))
    own = {tokens.call_key(source.text(name)) for name in names}
    return len(declared.methods) + len(called - own)


def _percent_public_data(declared: TypeOutline) -> float:
    counts = [(len(node.children_by_field_name("declarator")), _is_exposed(node)) for node in declared.fields]
    return 100 * _ratio(sum(count for count, exposed in counts if exposed), sum(count for count, _ in counts))


def _is_exposed(field: Node) -> bool:
    modifiers = field.children[0].children
    return field.type == "constant_declaration" or any(m.type in ("public", "protected") for m in modifiers)
