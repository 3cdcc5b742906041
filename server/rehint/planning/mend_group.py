"""Moves a group of members to a class of its own."""

from collections.abc import Sequence
from itertools import islice
from pathlib import PurePath

from rehint.metrics.records import SeparableGroup
from rehint.planning.class_names import class_names
from rehint.planning.mending import Mending, key_of
from rehint.planning.steps import Step
from rehint.refactorings.extract_class import ClassExtraction
from rehint.refactorings.extract_class_outside import objection_to_class_name
from rehint.refactorings.outcome import Refusal
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import TypeDeclaration
from rehint.syntax.text import readable

_MOST_NAMES = 3


def mend_group(mending: Mending, class_name: str, group: SeparableGroup) -> str | None:
    """Says why if it made no step."""
    try:
        return None if offer_move(mending, class_name, group.methods, group.fields) else "its step was skipped"
    except Refusal as refusal:
        return readable(str(refusal))


def offer_move(
    mending: Mending, class_name: str, methods: Sequence[str], fields: Sequence[str], name: str | None = None
) -> bool:
    extraction = extraction_from(mending.file, class_name, methods, fields)
    fields = extraction.moving.field_names
    names = [name] if name else free_names(mending.file, class_name, methods, fields, is_static=extraction.is_static)
    if not names:
        raise Refusal("every name that would suit the new class is taken; choose one with --pick and --name")
    members = [*(f"{method}()" for method in methods), *fields]
    step = Step(
        kind="extract_class",
        key=key_of("extract_class", class_name, *sorted(members)),
        class_name=class_name,
        member=None,
        name=names[0],
        alternatives=names[1:],
        members=list(map(readable, members)),
    )
    return mending.offer(step, extraction.named)


def extraction_from(file: JavaFile, class_name: str, methods: Sequence[str], fields: Sequence[str]) -> ClassExtraction:
    """`class_name` is as the metrics have it: `Outer.Inner`."""
    owner = file.names.class_of(file.tree.root)
    declaration: TypeDeclaration | None = None
    for word in class_name.split("."):
        if (declaration := owner.member_types.get(word)) is None:
            break
        owner = file.names.class_of(declaration.body)
    if declaration is None:
        raise Refusal(f"a class in another file could not name {class_name}")
    return ClassExtraction(file, declaration, methods, fields)


def free_names(
    file: JavaFile, class_name: str, methods: Sequence[str], fields: Sequence[str], *, is_static: bool
) -> list[str]:
    neighbours = [PurePath(location).stem for location in file.index.sources.beside(file.location)]
    ideas = class_names(class_name, methods, fields, neighbours, is_static=is_static)
    return list(islice((name for name in ideas if objection_to_class_name(name, file) is None), _MOST_NAMES))
