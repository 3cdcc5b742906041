import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from rehint.cli import asking, console, options
from rehint.errors import RehintError
from rehint.planning.chosen_step import offer_proposal, offer_selection
from rehint.planning.mending import Decide
from rehint.project.parallel import Effort
from rehint.project.rewriting import Rewrite, put_back, signals_as_interrupts, write_all
from rehint.refactorings.selection import select_lines
from rehint.reports.check_text import warnings
from rehint.reports.escaping import shown_path
from rehint.reports.fix_text import fix_document, fix_lines
from rehint.reports.kinds import PATCH
from rehint.reports.patches import patch
from rehint.reports.plan_text import left_text
from rehint.workspace.fixing import Fixes, plan_fixes, single_fix
from rehint.workspace.opening import Snapshots
from rehint.workspace.suggesting import picked, suggestions_in
from rehint.workspace.workspace import Workspace


def _line_span(_: click.Context, __: click.Parameter, given: str | None) -> tuple[int, int] | None:
    match = re.fullmatch(r"\s*(\d{1,9})(?:\s*[-:]\s*(\d{1,9}))?\s*", given or "")
    if given is not None and not (match and 0 < int(match[1]) <= int(match[2] or match[1])):
        raise click.BadParameter("give the first and the last line, as in 12-30")
    return (int(match[1]), int(match[2] or match[1])) if match else None


@click.command()
@options.paths()
@click.option("--yes", "-y", is_flag=True, help="Apply without asking.")
@click.option("--diff", is_flag=True, help="Print one patch, and change nothing.")
@click.option("--all", "everything", is_flag=True, help="Mend every smell, flagged or not.")
@click.option("--member", metavar="NAME", help="Only the smells of methods with this name or signature.")
@click.option("--lines", metavar="A-B", callback=_line_span, help="With one file: extract exactly these lines.")
@click.option("--pick", type=click.IntRange(1), metavar="N", help="With one file: this proposal of `rehint suggest`.")
@click.option("--name", metavar="NAME", help="With --lines or --pick: the name of the new method or class.")
@click.option("--verify", metavar="COMMAND", help="Run it afterwards. If it fails, put every file back.")
@options.output_format("text", "json")
@options.output
@options.model
@options.effort
def fix(
    paths: Sequence[Path],
    yes: bool,
    diff: bool,
    everything: bool,
    member: str | None,
    lines: tuple[int, int] | None,
    pick: int | None,
    name: str | None,
    verify: str | None,
    output_format: str,
    output: Path | None,
    model: Path | None,
    effort: Effort,
) -> None:
    """Apply the plans for the hints. On a terminal, it shows each step and asks."""
    is_single = bool(lines or pick)
    for is_wrong, advice in (
        (lines and pick, "give only one of --lines and --pick"),
        (
            is_single and (len(paths) > 1 or paths[0].is_dir() or member),
            "--lines and --pick take one file, and no --member",
        ),
        (name is not None and not is_single, "--name goes with --lines or --pick"),
        (diff and verify, "--diff changes nothing, so there is nothing to --verify"),
        (output and not (diff and output_format == "text"), "--output takes the patch of --diff"),
        (not (yes or diff or asking.is_on_a_terminal()), "there is no terminal to ask on; add --yes or --diff"),
    ):
        if is_wrong:
            raise click.UsageError(advice)
    workspace, decide = Workspace(effort, model), None if yes or diff else asking.ask
    with console.results_to(output, PATCH):
        if is_single:
            fixes = _chosen(workspace, paths[0], lines, pick, name, everything, decide)
        else:
            # A file that is asked for by name is mended even if it is a test.
            files, production_only = workspace.find(paths), any(map(Path.is_dir, paths))
            survey = workspace.survey(files, production_only=production_only, everything=everything)
            for warning in warnings(survey):
                console.warn(warning)
            fixes = plan_fixes(survey, effort, everything=everything, member=member, decide=decide, will_write=not diff)
        if not diff:
            _write(fixes, verify, is_single)
        _print(fixes, output_format, diff, everything)


def _chosen(
    workspace: Workspace,
    path: Path,
    lines: tuple[int, int] | None,
    pick: int | None,
    name: str | None,
    everything: bool,
    decide: Decide | None,
) -> Fixes:
    (file,) = workspace.find([path])
    snapshot = Snapshots().of(file)
    if lines:
        return single_fix(snapshot, lambda m: offer_selection(m, select_lines(m.file.tree, *lines), name), decide)
    _, found = suggestions_in(workspace, [path], everything=everything, with_plans=False, with_precedents=False)
    _, proposal = picked(found, pick or 1)
    if Snapshots().of(file) != snapshot:
        raise RehintError(f"{path} changed while it was read; nothing was changed")
    return single_fix(snapshot, lambda mending: offer_proposal(mending, proposal, name), decide)


def _write(fixes: Fixes, verify: str | None, is_single: bool) -> None:
    for location, reason in fixes.leave_out_the_unwritable():
        if is_single:
            raise RehintError(f"{shown_path(location)}: {reason}; nothing was changed")
        console.warn(f"{shown_path(location)}: left alone, as {reason}")
    with signals_as_interrupts():
        write_all(fixes.rewrites)
        if verify and fixes.rewrites:
            _verify(verify, fixes.rewrites)


def _verify(command: str, rewrites: list[Rewrite]) -> None:
    status = None
    try:
        status = subprocess.run(command, shell=True, stdout=sys.stderr).returncode
    finally:
        if status != 0:
            for location in put_back(rewrites):
                console.warn(
                    f"a file was changed while the command ran; that version is kept in {shown_path(location)}"
                )
    if status:
        raise RehintError(f"`{command}` failed with status {status}, so every file was put back")


def _print(fixes: Fixes, output_format: str, diff: bool, everything: bool) -> None:
    if output_format == "json":
        document = fix_document(fixes)
        console.write_json(document | {"diff": patch(fixes.rewrites).decode(errors="replace")} if diff else document)
    elif diff:
        console.write_source(patch(fixes.rewrites))
        for location, file_fix in fixes.by_location.items():
            for text in dict.fromkeys(left_text(left) for plan in file_fix.plans for left in plan.left):
                console.warn(f"{shown_path(location)}: left {text}")
    else:
        console.write_lines(fix_lines(fixes, everything=everything))
