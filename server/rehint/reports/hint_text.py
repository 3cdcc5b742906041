"""Hints and their smells, in words."""

from rehint.hints.findings import Finding, Hint, MethodFinding
from rehint.hints.smells import MOST_PLACES, Place, Smell
from rehint.metrics.records import Member
from rehint.model.file import method_model
from rehint.reports.escaping import shown_path
from rehint.reports.wording import count, listed, member_label, percent

RULE = "refactoring-candidate"
METHOD_RULE = "method-candidate"
_SMELLS_IN_A_LINE = 2


def rule_of(hint: Hint) -> str:
    return RULE if isinstance(hint, Finding) else METHOD_RULE


def method_name(finding: Finding, member: Member) -> str:
    label = member_label(member)
    return f"{finding.name}.{label}" if member.kind == "method" else f"{label[0].upper()}{label[1:]} in {finding.name}"


def subject(hint: Hint) -> str:
    return hint.name if isinstance(hint, Finding) else method_name(hint.owner, hint.member)


def headline(hint: Hint) -> str:
    return f"{verdict(hint)} ({chance(hint)})"


def verdict(hint: Hint) -> str:
    if hint.qualifies:
        words = "is likely to need refactoring" if hint.is_likely else "is more than twice over its limit"
    else:
        words = "has no smell to mend" if hint.is_likely else "is not a candidate"
    return f"{subject(hint)} {words}"


def chance(hint: Hint) -> str:
    """With the one probability that users see."""
    if isinstance(hint, MethodFinding):
        kind, usual = "method", method_model(hint.owner.model).base_rate
    else:
        kind, usual = "class", hint.model.base_rate
    return f"{percent(hint.probability)} chance of being restructured within a year; typical {kind} {percent(usual)}"


def smells_left(hint: Hint) -> str:
    return f"{count(len(hint.smells), 'smell')} left"


def hint(flagged: Hint) -> str:
    """In one line."""
    smells = flagged.smells
    texts = [smell_text(smell, flagged) for smell in smells[:_SMELLS_IN_A_LINE]]
    texts += [f"and {len(smells) - len(texts):,} more"] * (len(smells) > len(texts))
    return f"{headline(flagged)}. {smells_left(flagged)}: {'; '.join(texts)}" if smells else headline(flagged)


def smell_text(smell: Smell, about: Hint) -> str:
    finding = about if isinstance(about, Finding) else about.owner
    if smell.group:
        members = listed([*(f"{name}()" for name in smell.group.methods), *smell.group.fields])
        return f"{members} could be a class of their own, of {smell.value:,} lines"
    assert smell.member
    label = member_label(smell.member)
    if smell.kind == "tangled_method":
        return f"{label} is tangled, with cognitive complexity {smell.value:,} (limit {smell.limit:,})"
    if smell.kind == "long_method":
        return f"{label} is long, with {smell.value:,} lines of logic (limit {smell.limit:,})"
    return places_text(smell, finding)


def places_text(duplicate: Smell, finding: Finding) -> str:
    lines = f"{duplicate.value:,} lines"
    what = f"the same {lines} stand" if duplicate.places[0].pieces else f"the same method of {lines} stands"
    places = [_place_text(place, finding) for place in duplicate.places[:MOST_PLACES]]
    places += [f"{duplicate.copies - len(places):,} more"] * (duplicate.copies > len(places))
    return f"{what} in {duplicate.copies:,} places: {listed(places, at_most=len(places))}"


def _place_text(place: Place, finding: Finding) -> str:
    lines = f"{place.start_line}-{place.end_line}"
    if (place.location, place.class_name) == (finding.location, finding.name):
        return f"{member_label(place.member)} at {lines}"
    return f"{member_label(place.member)} at {shown_path(place.location)}:{lines}"
