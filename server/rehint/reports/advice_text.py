"""Proposals for a terminal, and as a patch."""

from collections.abc import Iterator
from difflib import unified_diff
from typing import TYPE_CHECKING

from rehint.advice.proposals import ExtractMethod, Proposal
from rehint.analysis.steps import benefit, cost, listed, step
from rehint.java.text import split_lines

if TYPE_CHECKING:
    from rehint.history.precedents import Precedent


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


def diff_lines(path: str, text: str, proposal: ExtractMethod) -> Iterator[str]:
    lines = split_lines(text)
    if not lines[-1]:
        lines.pop()
    return unified_diff(lines, proposal.rewrite.applied_to(lines), f"a/{path}", f"b/{path}", lineterm="")
