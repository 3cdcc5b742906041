"""Mends a duplicate: finds the whole statements that its copies in the class have in common, and shares them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rehint.hints.smells import Place
from rehint.planning import costs
from rehint.planning.members import node_of
from rehint.planning.mending import Mending, key_of
from rehint.planning.naming import names_for_statements
from rehint.planning.pairs import Pairs
from rehint.planning.steps import Step
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import Selection, with_comments
from rehint.refactorings.share_duplicate import Sharing
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import member_holding
from rehint.syntax.node import Node
from rehint.syntax.statements import Block
from rehint.syntax.text import readable
from rehint.syntax.words import words_of

MOST_COPIES = 100
_LEAST_LINES = 6
_MOST_VALUES = 3
_MOST_ATTEMPTS = 30
_MOST_TRIMMED = 8

_Kinds = list[tuple[str, int, int, int]]  # enough of each statement to tell it from its neighbours


def mend_duplicate(mending: Mending, class_name: str, places: Sequence[Place]) -> str | None:
    """Says why if it made no step."""
    file = mending.file
    if len(places) > MOST_COPIES:
        return f"it has more than {MOST_COPIES} copies, too many to plan for"
    reasons = []
    for copies in islice(_alignments(file, places), _MOST_ATTEMPTS):
        try:
            return None if offer_sharing(mending, class_name, places[0].member.name, copies) else "its step was skipped"
        except Refusal as refusal:
            reasons.append(readable(str(refusal)))
    return reasons[0] if reasons else "the copies do not start and end with whole statements"


def offer_sharing(mending: Mending, class_name: str, member: str, copies: Sequence[Selection]) -> bool:
    """Whether it was made. It may raise a `Refusal`."""
    sharing = Sharing(mending.file, copies)
    return mending.offer(_step(mending.file, class_name, member, sharing, copies), sharing.named)


def _step(file: JavaFile, class_name: str, member: str, sharing: Sharing, copies: Sequence[Selection]) -> Step:
    model = sharing.model
    parameters = [readable(parameter.name) for parameter in model.method.parameters]
    if len(parameters) > costs.MOST_PARAMETERS or len(sharing.values) > _MOST_VALUES:
        raise Refusal(f"a shared method would need {len(parameters)} parameters")
    if sharing.leaves_declarations or model.declares_a_result:
        raise Refusal("the copies are too bound up with the code around them")
    if any(Pairs(member_holding(copy.first)[1]).is_parted_by(copy.start, copy.end) for copy in copies):
        raise Refusal("it would part calls that belong together, such as a lock and its unlock")
    texts = [file.tree.text[copy.start : copy.end] for copy in copies]
    contexts = [
        set(words_of(text + " " + member_holding(copy.first)[1].text.partition("(")[0]))
        for text, copy in zip(texts, copies, strict=True)
    ]
    names = names_for_statements(file, model.boundary, avoided=set.union(*contexts) - set.intersection(*contexts)).names
    if not names:
        raise Refusal("nothing in the code tells what to call it")
    return Step(
        kind="share_duplicate",
        key=key_of("share_duplicate", *texts),
        class_name=class_name,
        member=member,
        name=names[0],
        alternatives=names[1:3],
        parameters=parameters,
        subject=readable(model.selection.first.text.splitlines()[0]),
        copies=len(copies),
    )


def _alignments(file: JavaFile, places: Sequence[Place]) -> Iterator[list[Selection]]:
    """The same statements of each copy, the longest first."""
    first_runs, *others = (_runs_within(file, place) for place in places)
    later = [[(run, _kinds(run)) for run in runs] for runs in others]
    stretches = [
        run[start:end]
        for run in first_runs
        for start in range(min(len(run), _MOST_TRIMMED + 1))
        for end in range(len(run), max(start, len(run) - _MOST_TRIMMED - 1), -1)
        if _lines(run[start:end]) >= _LEAST_LINES
    ]
    for stretch in sorted(stretches, key=_lines, reverse=True)[: 10 * _MOST_ATTEMPTS]:
        twins = [_like(stretch, runs) for runs in later]
        if all(twins):
            yield list(map(with_comments, (stretch, *twins)))


def _like(stretch: list[Node], runs: list[tuple[list[Node], _Kinds]]) -> list[Node]:
    wanted = _kinds(stretch)
    places = ((run, kinds, at) for run, kinds in runs for at in range(len(run) - len(wanted) + 1))
    return next((run[at : at + len(wanted)] for run, kinds, at in places if kinds[at : at + len(wanted)] == wanted), [])


def _lines(run: Sequence[Node]) -> int:
    return run[-1].last_line - run[0].line + 1


def _kinds(run: Sequence[Node]) -> _Kinds:
    return [(node.kind, node.code.count(";"), node.code.count("("), node.code.count(".")) for node in run]


def _runs_within(file: JavaFile, place: Place) -> list[list[Node]]:
    member = node_of(file, place.member)
    runs = (
        [node for node in block.statements if place.start_line <= node.line and node.last_line <= place.end_line]
        for block in (member.walk() if member else ())
        if isinstance(block, Block)
    )
    return sorted(filter(None, runs), key=lambda run: run[0].start - run[-1].end)
