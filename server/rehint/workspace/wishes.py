"""What a user wishes done to a text in an editor, and what comes of it. A wish names code by its content."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Literal

from msgspec import Struct

from rehint.edits.change import FileChange
from rehint.planning.mending import Answer, Offer, key_of
from rehint.planning.proposals import ExtractMethod, Proposal
from rehint.planning.steps import Plan, Step

REASON_PLACEHOLDER = "TODO: say why"


class Wish(Struct, frozen=True, omit_defaults=True):
    kind: Literal["plan", "proposal", "selection", "silence", "unsilence"]
    uri: str
    name: str = ""  # of the class or method
    key: str = ""  # of a proposal
    span: tuple[int, int] = (0, 0)  # of a selection
    digest: str = ""  # of the only text that it may be applied to
    skipped: list[str] = []  # the keys of the steps to leave out
    names: dict[str, str] = {}  # by the keys of their steps
    reason: str = REASON_PLACEHOLDER


@dataclass(frozen=True, slots=True)
class Decision:
    step: Step
    is_included: bool
    objection: str | None = None  # to the name that was wished for, or to the step


@dataclass(frozen=True, slots=True)
class Fulfilled:
    changes: list[FileChange]
    plan: Plan = field(default_factory=lambda: Plan([], [], []))
    decisions: list[Decision] = field(default_factory=list)


def deciding(wish: Wish, can_create_files: bool, decisions: list[Decision]) -> Callable[[Offer], Answer | str]:
    """Answers each step of a plan as the wish says, and notes it in `decisions`."""

    def decide(offer: Offer) -> Answer | str:
        step = offer.step
        is_impossible = not can_create_files and any(change.before is None for change in offer.changes())
        if is_impossible or step.key in wish.skipped:
            if not any(earlier.step.key == step.key for earlier in decisions):
                decisions.append(Decision(step, False, "this editor cannot create its file" if is_impossible else None))
            return Answer.SKIP
        if (name := wish.names.get(step.key)) and step.name not in (None, name) and not offer.objection:
            return name
        decisions.append(Decision(step, True, offer.objection))
        return Answer.APPLY

    return decide


def proposal_key(proposal: Proposal, text: str) -> str:
    if isinstance(proposal, ExtractMethod):
        return key_of(proposal.host.signature, text[slice(*proposal.span)])
    return key_of(*sorted(proposal.methods), *sorted(proposal.fields))


def digest_of(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()
