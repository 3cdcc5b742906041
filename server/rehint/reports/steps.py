"""Proposals and changes, in words."""

from rehint.hints.gate import Change
from rehint.hints.states import member_sizes
from rehint.planning.proposals import ExtractClass, ExtractMethod, Proposal
from rehint.reports.wording import count, listed, member_label, member_shape_text, percent, percent_change

_GROWTH_NAMES = {
    "cyclomatic": "complexity",
    "total_operands": "operands",
    "max_cyclomatic": "most complex method",
}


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
    score = f"code score {percent_change(proposal.before.probability, proposal.after.probability)}"
    if isinstance(proposal, ExtractMethod):
        old, new = proposal.host, proposal.host_after
        shape = f"{old.lines} → {new.lines} lines, complexity {old.cyclomatic} → {new.cyclomatic}"
        return f"{member_label(old)} {shape}; {score}"
    before, after = proposal.before.metrics, proposal.after.metrics
    shape = f"{before['loc']} → {after['loc']} lines, complexity {before['cyclomatic']} → {after['cyclomatic']}"
    return f"{proposal.class_name} {shape}; {score}"


def cost(proposal: Proposal) -> str:
    moved = f"{count(proposal.lines_moved, 'line')} moved"
    if isinstance(proposal, ExtractMethod):
        return f"{moved}, {count(len(proposal.parameters), 'parameter')}, no caller touched"
    parts = [
        moved,
        f"it would be handed {listed(proposal.needs)}" if proposal.needs else "it would need nothing of the old class",
        proposal.callers and f"{count(len(proposal.callers), 'caller')} touched ({listed(proposal.callers)})",
        proposal.exposed and f"other classes may call {listed([f'{name}()' for name in proposal.exposed])}",
    ]
    return "; ".join(part for part in parts if part)


def change_text(change: Change) -> str:
    """What happened, by how much, and in which method."""
    finding, before = change.finding, change.before
    if before is None or change.probability_before is None:
        text = f"{finding.name} is a new class and a candidate (code score {percent(finding.code_probability)})"
    else:
        verb = {"new": "became a candidate", "worse": "got worse", "improved": "improved"}[change.kind]
        if change.kind == "improved" and not finding.qualifies_by_code:
            verb = "is no longer a candidate"
        now = finding.java_class.metrics
        shifts = [
            f"{label} {before.metrics[m]} → {now[m]}"
            for m, label in _GROWTH_NAMES.items()
            if before.metrics[m] != now[m]
        ]
        score = percent_change(change.probability_before, finding.code_probability)
        text = f"{finding.name} {verb} (code score {score})" + (f": {', '.join(shifts)}" if shifts else "")
    if (member := change.member) is None:
        return text
    complexity, operands = member_sizes(finding.java_class)[member.name]
    if then := before and before.members.get(member.name):
        shape = f"complexity {then[0]} → {complexity}, operands {then[1]} → {operands}"
    else:
        shape = member_shape_text(member)
    return f"{text}; mostly in {member_label(member)}: {shape}"
