"""Proposals for a terminal, and as a patch."""

import re
from collections.abc import Iterator
from difflib import unified_diff
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rehint.planning.proposals import ExtractMethod, Proposal
from rehint.reports.escaping import printable
from rehint.reports.steps import benefit, cost, step
from rehint.reports.wording import listed

if TYPE_CHECKING:
    from rehint.history.precedents import Precedent

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def proposal_lines(number: int, proposal: Proposal, precedent: "Precedent | None") -> Iterator[str]:
    yield f"  {number}. {step(proposal)}"
    yield f"     Gain: {benefit(proposal)}"
    yield f"     Cost: {cost(proposal)}"
    if precedent:
        yield f"     Precedent: {precedent_text(precedent)}"


def precedent_text(precedent: "Precedent") -> str:
    event = precedent.event
    if event.kind == "extract_method":
        what = (
            f"extracted {listed([f'{name}()' for name in event.targets])} from {event.class_name}.{event.members[0]}()"
        )
    else:
        what = f"moved {listed([f'{name}()' for name in dict.fromkeys(event.members)])} out of {event.class_name}"
    return f"commit {precedent.commit[:10]} ({precedent.date}) {what}"


def patch(path: str, text: str, proposal: ExtractMethod) -> str:
    """One that `git apply` takes: the file's own line ends are kept."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    lines = _LINE.findall(text)
    edit = proposal.rewrite
    ended = replace(
        edit, call=[line + line_end for line in edit.call], method=[line + line_end for line in edit.method]
    )
    diff = unified_diff(lines, ended.applied_to(lines), f"a/{printable(path)}", f"b/{printable(path)}")
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in diff)
