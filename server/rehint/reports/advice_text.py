"""Proposals for a terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rehint.planning.proposals import Proposal
from rehint.reports.steps import benefit, cost, step
from rehint.reports.wording import listed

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
