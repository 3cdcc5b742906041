"""Proposals and changes, in words."""

from rehint.planning.proposals import ExtractClass, ExtractMethod, Proposal
from rehint.reports.wording import count, listed, member_label


def step(proposal: Proposal) -> str:
    if isinstance(proposal, ExtractClass):
        members = [*(f"{name}()" for name in proposal.methods), *proposal.fields]
        return f"Move {listed(members)} to a new class {proposal.name}"
    lines = f"lines {proposal.start_line}-{proposal.end_line}"
    result = f", returning {proposal.result}" if proposal.result else ""
    return (
        f"Extract {lines} of {member_label(proposal.host)} as {proposal.name}({', '.join(proposal.parameters)}){result}"
    )


def benefit(proposal: Proposal) -> str:
    if isinstance(proposal, ExtractMethod):
        old, new = proposal.host, proposal.host_after
        return f"{member_label(old)} complexity {old.cognitive} → {new.cognitive}, {old.lines} → {new.lines} lines"
    before, after = proposal.before.metrics, proposal.after.metrics
    shape = f"complexity {before['cognitive']} → {after['cognitive']}, {before['loc']} → {after['loc']} lines"
    return f"{proposal.class_name} {shape}"


def cost(proposal: Proposal) -> str:
    moved = f"{count(proposal.lines_moved, 'line')} moved"
    if isinstance(proposal, ExtractMethod):
        return f"{moved}, {count(len(proposal.parameters), 'parameter')}, no caller touched"
    if proposal.obstacle:
        return f"{moved}, by hand: {proposal.obstacle}"
    delegates = [f"{name}()" for name in proposal.exposed]
    parts = [
        moved,
        f"it would use {listed(proposal.needs)}" if proposal.needs else "it would need nothing of the old class",
        proposal.callers and f"{count(len(proposal.callers), 'caller')} touched ({listed(proposal.callers)})",
        delegates and f"{count(len(delegates), 'delegate')} left for other classes ({listed(delegates)})",
        proposal.opened and f"{listed(proposal.opened)} no longer private",
    ]
    return "; ".join(part for part in parts if part)
