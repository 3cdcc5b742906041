from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from rehint.cli import console, options
from rehint.errors import RehintError
from rehint.planning.proposals import ExtractMethod
from rehint.project.parallel import Effort
from rehint.reports.advice_text import patch, proposal_lines
from rehint.reports.check_text import place, warnings
from rehint.reports.documents import proposal_document, unread
from rehint.reports.escaping import shown_path
from rehint.reports.hint_text import headline
from rehint.workspace.suggesting import Suggestions, suggestions_for
from rehint.workspace.workspace import Survey, Workspace


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.output_format("text", "json")
@click.option("--all", "everything", is_flag=True, help="Every method of 10 lines or more, flagged or not.")
@click.option("--diff", is_flag=True, help="Preview one extraction for each file as a patch.")
@click.option("--pick", type=click.IntRange(1), metavar="N", help="With --diff: the proposal with this number.")
@options.model
@options.effort
def suggest(
    files: Sequence[Path],
    output_format: str,
    everything: bool,
    diff: bool,
    pick: int | None,
    model: Path | None,
    effort: Effort,
) -> None:
    """Print concrete refactorings, with their cost and benefit."""
    workspace = Workspace(effort, model)
    # A file that is asked for by name gets advice even if it is a test.
    survey = workspace.survey(workspace.find(files), production_only=any(map(Path.is_dir, files)))
    for warning in warnings(survey):
        console.warn(warning)
    diff = diff or pick is not None
    # The gate goes by the code score, so a class that only it flags needs advice too.
    wanted = [
        f for f in survey.findings if everything or f.flagged or (f.qualifies_by_code and not f.java_class.suppressed)
    ]
    with_precedents = not diff or output_format == "json"
    found = suggestions_for(survey, wanted, "all" if everything else "helpful", effort, with_precedents=with_precedents)
    if output_format == "json":
        documents = [proposal_document(own.finding.location, *pair) for own in found for pair in own.pairs]
        console.write_json({"suggestions": documents, **unread(survey)})
    elif diff:
        console.write_source("".join(_patches(found, pick)))
    else:
        console.write_lines(_lines(survey, found, everything))


def _lines(survey: Survey, found: Sequence[Suggestions], everything: bool) -> Iterator[str]:
    number = 0
    for own in found:
        if everything and not own.pairs:
            continue
        yield f"{place(own.finding)}: {headline(own.finding)}"
        cited = set()
        for proposal, precedent in own.pairs:
            number += 1
            yield from proposal_lines(number, proposal, None if precedent in cited else precedent)
            cited.add(precedent)
        if not own.pairs:
            is_broken = any(location == own.finding.location for location, _ in survey.problems)
            yield "  Mend the syntax error first." if is_broken else "  No extraction would clearly help it."
        yield ""
    if everything and not number:
        yield "No method has anything to extract."
    elif not found:
        yield "No class here is a candidate. With --all, you get what could be extracted anyway."
    elif number:
        yield "To preview an extraction, add --diff --pick N."


def _patches(found: Sequence[Suggestions], pick: int | None) -> Iterator[str]:
    proposals = [(own.finding.location, proposal) for own in found for proposal, _ in own.pairs]
    chosen = proposals[pick - 1 : pick] if pick else proposals
    extractions = {location: p for location, p in reversed(chosen) if isinstance(p, ExtractMethod)}
    if pick and not extractions:
        raise click.UsageError(f"there is no Extract Method with the number {pick}; list them without --diff")
    if not extractions:
        console.warn("there is no extraction to preview; try --all")
    for location, proposal in sorted(extractions.items()):
        try:
            yield patch(shown_path(location), Path(location).read_bytes().decode(), proposal)
        except UnicodeDecodeError:
            raise RehintError(f"{location} is not UTF-8, so a patch would damage it; convert it first") from None
