"""A survey as one HTML page that needs no network. The page draws itself from the data in it."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import msgspec
from jinja2 import Environment

from rehint import __version__
from rehint.hints.findings import Hint
from rehint.model.wnb import columns_of
from rehint.planning.proposals import ExtractMethod, Proposal
from rehint.project.scan import source_text
from rehint.reports.check_text import model_name, summary_lines
from rehint.reports.documents import Document, unread
from rehint.reports.escaping import shown_path
from rehint.reports.hint_text import headline, smell_text, smells_left
from rehint.reports.reasons import reasons
from rehint.reports.steps import benefit, cost, step
from rehint.syntax.text import split_lines
from rehint.workspace.scoring import ProjectScorer
from rehint.workspace.suggesting import Suggestions
from rehint.workspace.trends import Trend
from rehint.workspace.workspace import Survey

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("charts.js", "table.js", "candidate.js", "model.js", "report.js")
_LINES_OF_CONTEXT = 2
_MOST_LINES_OF_A_MOVED_MEMBER = 12


def report_html(root: Path, survey: Survey, advice: Sequence[Suggestions], trends: Sequence[Trend]) -> str:
    rows = {id(finding): row for row, finding in enumerate(survey.findings)}
    data = {
        "classes": [
            [shown_path(f.location, str(root)), f.name, f.java_class.line, round(f.probability, 5), f.flagged]
            + [f.java_class.metrics[name] for name in ("loc", "cyclomatic", "cognitive", "max_lines")]
            for f in survey.findings
        ],
        "candidates": {
            rows[id(own.finding)]: _candidate(own, trend) for own, trend in zip(advice, trends, strict=True)
        },
        "methods": {
            row: [{"headline": headline(method), "smells": _smells(method)} for method in finding.flagged_methods]
            for row, finding in enumerate(survey.findings)
            if finding.flagged_methods and not finding.flagged
        },
        "models": [_model(scorer, survey) for scorer in {id(own.model): own for own in survey.scorers}.values()],
    }
    scripts = [_chart_library(), "\n".join((_PAGE / name).read_text("utf-8") for name in _SCRIPTS)]
    template = Environment(autoescape=True).from_string((_PAGE / "report.html").read_text("utf-8"))
    return template.render(
        title=shown_path(root, str(root.parent)),
        version=__version__,
        summary=list(summary_lines(survey)),
        problems=unread(survey)["problems"],
        style=(_PAGE / "report.css").read_text("utf-8"),
        data=msgspec.to_builtins(data),
        scripts=scripts,
        hashes=[b64encode(sha256(script.encode()).digest()).decode() for script in scripts],
    )


def _chart_library() -> str:
    """Plotly's own copy of plotly.js. The Python side of it is never imported."""
    package = find_spec("plotly")
    assert package and package.submodule_search_locations
    return Path(next(iter(package.submodule_search_locations)), "package_data/plotly.min.js").read_text("utf-8")


def _candidate(suggestions: Suggestions, trend: Trend) -> Document:
    finding = suggestions.finding
    lines = split_lines(source_text(finding.location))
    return {
        "headline": headline(finding),
        "reasons": [reason.text for reason in reasons(finding)],
        "smellsLeft": smells_left(finding),
        "smells": _smells(finding),
        "trend": trend,
        "proposals": [
            {"title": step(own), "gain": benefit(own), "cost": cost(own), "source": _excerpts(own, lines)}
            | {"call": own.call if isinstance(own, ExtractMethod) else []}
            for own, _ in suggestions.pairs
        ],
    }


def _smells(hint: Hint) -> list[str]:
    return [f"Line {smell.line}: {smell_text(smell, hint)}" for smell in hint.smells]


def _excerpts(proposal: Proposal, lines: list[str]) -> list[tuple[int, str, bool]]:
    """Each line's number, its text, and whether it moves."""
    if isinstance(proposal, ExtractMethod):
        moved = range(proposal.start_line, proposal.end_line + 1)
        shown = range(max(1, moved.start - _LINES_OF_CONTEXT), moved.stop + _LINES_OF_CONTEXT)
        return [(number, lines[number - 1], number in moved) for number in shown if number <= len(lines)]
    starts = (range(first, min(last + 1, first + _MOST_LINES_OF_A_MOVED_MEMBER)) for first, last in proposal.spans)
    return [(number, lines[number - 1], True) for span in starts for number in span if number <= len(lines)]


def _model(scorer: ProjectScorer, survey: Survey) -> Document:
    model = scorer.model
    findings = [finding for finding in survey.findings if finding.model is model]
    used = model.full if model.full and any(finding.history for finding in findings) else model.code
    rows = [{**finding.java_class.metrics, **(finding.history or {})} for finding in findings] or [model.typical]
    spread = used.evidence(columns_of(rows, used.features)).std(axis=0)
    return {
        "name": model_name(scorer),
        "isOwn": scorer.model_file is not None,
        "learner": model.learner,
        "sources": [source.name for source in model.trained_on],
        "terms": [
            {"feature": term.feature, "weight": term.weight, "share": float(own / max(spread.sum(), 1e-12))}
            for term, own in zip(used.terms, spread, strict=True)
        ],
        "evaluation": model.evaluation,
    }
