"""The names of the class metrics, by what it takes to measure them."""

SHAPE_METRICS = (
    "loc",
    "total_operands",
    "types_used",
    "deprecated",
    "cyclomatic",
    "cognitive",
    "method_bulk",
    "max_cyclomatic",
    "max_lines",
    "max_nesting",
)
PAPER_ATTRIBUTES = (
    "cyclomatic",
    "essential",
    "cyclomatic_density",
    "decision_density",
    "essential_density",
    "branch_count",
    "condition_count",
    "decision_count",
    "maintenance_severity",
    "loc",
    "total_operands",
    "total_operators",
    "unique_operands",
    "unique_operators",
    "halstead_length",
    "halstead_volume",
    "halstead_difficulty",
    "halstead_level",
    "halstead_effort",
    "halstead_time",
    "coupling_between_objects",
    "response_for_class",
    "weighted_methods",
    "percent_public_data",
    "fan_in",
    "number_of_children",
)
PROJECT_ATTRIBUTES = ("fan_in", "number_of_children")
ALL_METRICS = tuple(dict.fromkeys((*PAPER_ATTRIBUTES, "maintainability_index", *SHAPE_METRICS)))
FILE_METRICS = frozenset(ALL_METRICS) - set(PROJECT_ATTRIBUTES)
