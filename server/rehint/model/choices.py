"""The names that users choose among. Kept apart so that showing them needs no numpy."""

SENSITIVITIES = ("quiet", "balanced", "thorough")
WEIGHTINGS = ("likelihood", "infogain", "gainratio", "equal")
RESTRUCTURING_LABEL = "restructuring"
PAPER_LABEL = "paper"
LABELS = (RESTRUCTURING_LABEL, PAPER_LABEL)


def learner_name(weighting: str) -> str:
    return "nb" if weighting == "equal" else f"wnb-{weighting}"
