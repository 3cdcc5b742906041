"""A check, for a terminal."""

from collections import Counter
from collections.abc import Iterator

from rehint.hints.findings import Finding, Hint
from rehint.hints.gate import Change
from rehint.planning.steps import Plan
from rehint.project.limits import TOO_LARGE
from rehint.reports.escaping import shown_path
from rehint.reports.gate_text import change_text, fix_command, unchecked, verdict_text
from rehint.reports.hint_text import headline, smell_text, smells_left, subject
from rehint.reports.plan_text import plan_summary
from rehint.reports.reasons import main_reasons
from rehint.reports.wording import count
from rehint.workspace.checking import Check, Entry
from rehint.workspace.scoring import ProjectScorer
from rehint.workspace.workspace import Survey


def check_lines(check: Check) -> Iterator[str]:
    yield from _failure_lines(check) if check.verdict else _hint_lines(check)
    sections = {
        "Improved:": [f"{_member_place(change)}: {change_text(change)}" for change in check.improvements],
        "These suppressions no longer silence anything, and can go:": [
            f"{place(hint)}: {subject(hint)}" for hint in check.stale_suppressions
        ],
        "Not checked:": [f"{shown_path(location)}:{line}: {cause}" for location, line, cause in unchecked(check)],
    }
    for title, lines in sections.items():
        if lines:
            yield from (title, *(f"  {line}" for line in lines), "")
    yield from summary_lines(check.survey, verdict_text(check))
    if check.failures:
        yield 'To accept a method as it is, annotate it with @SuppressWarnings("rehint").'
    elif not check.verdict and (check.lone_methods or any(entry.finding.flagged for entry in check.entries)):
        yield "To see a plan, run `rehint suggest FILE`. To apply it, run `rehint fix FILE`."


def _failure_lines(check: Check) -> Iterator[str]:
    for change in check.failures:
        yield f"{_member_place(change)}: {change_text(change)}"
        yield from (f"  To mend it: {fix_command(change, shown_path(change.finding.location))}", "")
    if passing := [entry.finding for entry in check.entries if not entry.failures]:
        yield from (*map(_title, passing), "")


def _hint_lines(check: Check) -> Iterator[str]:
    for entry in check.entries:
        yield from _entry_lines(entry, check.plans.get(entry.finding))
    if check.entries and not check.entries[-1].finding.flagged:
        yield ""
    untold = dict(check.plans)  # the flagged methods of a class have one plan
    for method in check.lone_methods:
        yield from (_title(method), *_smell_lines(method), *_plan_line(untold.pop(method.owner, None)), "")


def _plan_line(plan: Plan | None) -> list[str]:
    return [f"  Plan: {plan_summary(plan)}"] if plan else []


def _title(hint: Hint) -> str:
    return f"{place(hint)}: {headline(hint)}{' [silenced]' if hint.suppressed else ''}"


def _member_place(change: Change) -> str:
    return f"{shown_path(change.finding.location)}:{change.member.line}"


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


def _entry_lines(entry: Entry, plan: Plan | None) -> Iterator[str]:
    finding = entry.finding
    yield _title(finding)
    if not finding.flagged:
        return
    yield from _smell_lines(finding)
    if why := main_reasons(finding):
        yield f"  Why it ranks here: {'; '.join(reason.text for reason in why)}"
    yield from _plan_line(plan)
    yield ""


def _smell_lines(hint: Hint) -> Iterator[str]:
    yield f"  {smells_left(hint)}:"
    for smell in hint.smells:
        yield f"  - line {smell.line}: {smell_text(smell, hint)}"


def _silenced_hints(finding: Finding) -> int:
    """A class's hint would have told of its methods."""
    if finding.suppressed and finding.qualifies:
        return 1
    return sum(method.suppressed and method.qualifies for method in finding.methods)


def summary_lines(survey: Survey, verdict: str | None = None) -> Iterator[str]:
    scope = f"{count(len(survey.findings), 'class', 'classes')} in {count(len(survey.files), 'file')}"
    silenced = sum(map(_silenced_hints, survey.findings))
    if verdict or survey.files or survey.skipped:
        methods = 0 if verdict else len(survey.flagged_methods)
        notes = [f"{count(methods, 'method')} flagged"] * bool(methods) + [f"{silenced:,} silenced"] * bool(silenced)
        verdict = verdict or count(len(survey.candidates), "candidate")
        yield "; ".join([f"{verdict} among {scope}", *notes]) + "."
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
