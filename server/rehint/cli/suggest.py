from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from rehint.cli import console, options
from rehint.errors import RehintError
from rehint.hints.findings import Hint
from rehint.project.parallel import Effort
from rehint.reports.advice_text import proposal_lines
from rehint.reports.check_text import place, warnings
from rehint.reports.documents import Document, identity, proposal_document, unread
from rehint.reports.escaping import shown_path
from rehint.reports.hint_text import headline
from rehint.reports.kinds import PATCH
from rehint.reports.patches import patch
from rehint.reports.plan_text import plan_document, plan_lines
from rehint.workspace.opening import Snapshots
from rehint.workspace.suggesting import Suggestions, picked, suggestions_in
from rehint.workspace.workspace import Survey, Workspace


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.output_format("text", "json")
@click.option("--all", "everything", is_flag=True, help="Every method of 10 lines or more, flagged or not.")
@click.option("--diff", is_flag=True, help="Print each file's first proposal as a patch.")
@click.option("--pick", type=click.IntRange(1), metavar="N", help="With --diff: the proposal with this number.")
@options.output
@options.model
@options.effort
def suggest(
    files: Sequence[Path],
    output_format: str,
    everything: bool,
    diff: bool,
    pick: int | None,
    output: Path | None,
    model: Path | None,
    effort: Effort,
) -> None:
    """Print the plan for each hint, and single steps with their cost and benefit."""
    diff = (diff or pick is not None) and output_format == "text"
    if output and not diff:
        raise click.UsageError("--output takes the patch of --diff")
    with console.results_to(output, PATCH):
        survey, found = suggestions_in(
            Workspace(effort, model),
            files,
            everything=everything,
            with_plans=not (diff or everything),
            with_precedents=not diff,
        )
        for warning in warnings(survey):
            console.warn(warning)
        if output_format == "json":
            console.write_json(_document(survey, found))
        elif diff:
            console.write_source(_patch(survey, found, pick))
        else:
            console.write_lines(_lines(survey, found, everything))


def _document(survey: Survey, found: Sequence[Suggestions]) -> Document:
    proposals = [proposal_document(own.finding.location, *pair) for own in found for pair in own.pairs]
    plans = [
        identity(own.finding) | plan_document(shown_path(own.finding.location), own.plan) for own in found if own.plan
    ]
    return {"suggestions": proposals, "plans": plans, **unread(survey)}


def _lines(survey: Survey, found: Sequence[Suggestions], everything: bool) -> Iterator[str]:
    number = 0
    for own in found:
        if everything and not own.pairs:
            continue
        finding = own.finding
        hints: Sequence[Hint] = [finding] if everything or finding.flagged else finding.flagged_methods or [finding]
        yield from (f"{place(hint)}: {headline(hint)}" for hint in hints)
        if own.plan:
            yield from plan_lines(own.plan)
            yield from ("", "  Single steps:") if own.pairs else ()
        cited = set()
        for proposal, precedent in own.pairs:
            number += 1
            yield from proposal_lines(number, proposal, None if precedent in cited else precedent)
            cited.add(precedent)
        yield ""
    if everything and not number:
        yield "No method has anything to extract."
    elif not found:
        yield "There is no hint here. With --all, you get what could be extracted anyway."
    if any(own.plan and own.plan.steps for own in found):
        yield "To apply a plan, run `rehint fix FILE`."
    if number:
        command = f"rehint fix FILE{' --all' * everything} --pick N"
        yield f"To see a single step, add --diff --pick N. To apply it, run `{command}`."


def _patch(survey: Survey, found: Sequence[Suggestions], pick: int | None) -> bytes:
    """Without a number, of the proposal that is listed first for each file."""
    from rehint.planning.chosen_step import offer_proposal
    from rehint.workspace.fixing import single_fix

    firsts = {own.finding.location: own.pairs[0][0] for own in reversed(found) if own.pairs}
    if not (pick or firsts):
        console.warn("there is nothing to preview; try --all")
    snapshots, rewrites = Snapshots(), []
    for location, proposal in [picked(found, pick)] if pick else sorted(firsts.items()):
        try:
            offer = partial(offer_proposal, proposal=proposal, name=None)
            rewrites += single_fix(snapshots.of(survey.files[location]), offer, None).rewrites
        except RehintError as error:
            if pick:
                raise
            console.warn(f"{shown_path(location)}: {error}")
    return patch(rewrites)
