"""A check, for a terminal."""

from collections import Counter
from collections.abc import Iterator

from rehint.hints.findings import Hint
from rehint.project.limits import TOO_LARGE
from rehint.reports.escaping import shown_path
from rehint.reports.hint_text import headline, smell_text, smells_left
from rehint.reports.reasons import main_reasons
from rehint.reports.steps import benefit, change_text, step
from rehint.reports.wording import count
from rehint.workspace.checking import Check, Entry
from rehint.workspace.scoring import ProjectScorer
from rehint.workspace.workspace import Survey


def check_lines(check: Check) -> Iterator[str]:
    for entry in check.entries:
        yield from _entry_lines(entry)
    if check.entries and not check.entries[-1].finding.flagged:
        yield ""
    for method in check.methods:
        if method.flagged and not method.owner.flagged:  # a flagged class has listed its smells
            yield from (f"{place(method)}: {headline(method)}", *_smell_lines(method), "")
    sections = {
        "Improved:": [f"{place(change.finding)}: {change_text(change)}" for change in check.improvements],
        "These suppressions no longer silence anything, and can go:": [
            f"{place(finding)}: {finding.name}" for finding in check.stale_suppressions
        ],
    }
    for title, lines in sections.items():
        if lines:
            yield from (title, *(f"  {line}" for line in lines), "")
    failed = count(len(check.failures), "new or worse candidate") if check.failures else "No new or worse candidate"
    yield from summary_lines(check.survey, check.reference and f"{failed} since {check.reference},")
    if check.alerts:
        yield "For more advice on a class, run `rehint suggest FILE`."


def place(hint: Hint) -> str:
    return f"{shown_path(hint.location)}:{hint.line}"


def model_name(scorer: ProjectScorer) -> str:
    return shown_path(scorer.model_file.absolute()) if scorer.model_file else "pretrained"


def warnings(survey: Survey) -> Iterator[str]:
    """For standard error."""
    yield from dict.fromkeys(scorer.notice for scorer in survey.scorers if scorer.notice)
    for location, problem in survey.problems:
        yield f"{shown_path(location)}:{problem.line}: {problem.message}"
    for location, reason in survey.skipped:
        if reason == TOO_LARGE:
            yield f"{shown_path(location)}: skipped, as it is {reason}"


def _entry_lines(entry: Entry) -> Iterator[str]:
    finding = entry.finding
    silenced = " [silenced]" if finding.java_class.suppressed else ""
    yield f"{place(finding)}: {change_text(entry.change) if entry.change else headline(finding)}{silenced}"
    if not finding.flagged:
        return
    if not entry.change:
        yield from _smell_lines(finding)
        yield f"  Why it ranks here: {'; '.join(reason.text for reason in main_reasons(finding))}"
    if entry.first_step:
        yield f"  First step: {step(entry.first_step)}"
        yield f"    {benefit(entry.first_step)}"
    yield ""


def _smell_lines(hint: Hint) -> Iterator[str]:
    yield f"  {smells_left(hint)}:"
    for smell in hint.smells:
        yield f"  - line {smell.line}: {smell_text(smell, hint)}"


def summary_lines(survey: Survey, verdict: str | None = None) -> Iterator[str]:
    scope = f"{count(len(survey.findings), 'class', 'classes')} in {count(len(survey.files), 'file')}"
    silenced = sum(finding.qualifies and not finding.flagged for finding in survey.findings)
    if verdict or survey.files or survey.skipped:
        verdict = verdict or count(len(survey.candidates), "candidate")
        yield f"{verdict} among {scope}" + (f"; {silenced} silenced." if silenced else ".")
    else:
        yield "No Java files were found."
    if reasons := Counter(reason for _, reason in survey.skipped):
        listed = ", ".join(f"{number:,} {reason}" for reason, number in reasons.most_common())
        yield f"Skipped {count(reasons.total(), 'file')}: {listed}."
    if survey.problems:
        yield f"{count(len(survey.problems), 'file')} could not be read in full."
    for scorer in survey.scorers:
        where = f" for {shown_path(scorer.project.root)}" if len(survey.scorers) > 1 else ""
        yield f"Model{where}: {model_name(scorer)}. Score: {scorer.score_used}."
