"""A single step that a user chose: some lines to extract, or a proposal."""

from rehint.planning.members import class_name_of, name_of
from rehint.planning.mend_group import offer_move
from rehint.planning.mending import Mending, key_of
from rehint.planning.naming import names_for_statements
from rehint.planning.proposals import ExtractMethod, Proposal
from rehint.planning.steps import Step
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.method_names import objection_to
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import Selection, select_span, with_comments
from rehint.syntax.declarations import member_holding
from rehint.syntax.text import readable

_PLACEHOLDERS = ("extracted", "extractedCode", "extractedStatements", "newlyExtractedCode")


def offer_selection(mending: Mending, selection: Selection, name: str | None) -> bool:
    file, first = mending.file, selection.first
    extraction = Extraction(file, selection)
    names = [name] if name else names_for_statements(file, extraction.boundary).names
    names = names or [free for free in _PLACEHOLDERS if objection_to(free, file, first) is None][:1]
    if not names:
        raise Refusal("nothing in these lines tells what to call them; give a name")
    step = Step(
        kind="extract_method",
        key=key_of("extract_method", file.tree.text[selection.start : selection.end]),
        class_name=readable(class_name_of(file, first)),
        member=readable(name_of(member_holding(first)[1])),
        name=names[0],
        alternatives=names[1:3],
        parameters=[readable(parameter.name) for parameter in extraction.method.parameters],
        subject=readable(first.text.splitlines()[0]),
    )
    return mending.offer(step, extraction.named)


def offer_proposal(mending: Mending, proposal: Proposal, name: str | None) -> bool:
    """The file has the text that the proposal was made for."""
    if not isinstance(proposal, ExtractMethod):
        return offer_move(mending, proposal.class_name, proposal.methods, proposal.fields, name or proposal.name)
    selection = with_comments(select_span(mending.file.tree, *proposal.span).statements)
    return offer_selection(mending, selection, name or proposal.name)
