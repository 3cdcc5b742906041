"""Which annotations go along with moved code."""

import re
from collections.abc import Iterator, Sequence

from rehint.semantics.file import JavaFile
from rehint.semantics.types import ClassType
from rehint.syntax.declarations import Declaration, TypeBody, annotation_name
from rehint.syntax.node import Node

# Others may give a parameter a role in a framework, which a private method must not take on.
QUALIFIES_A_TYPE = re.compile(r"(?i:\w*null\w*)|[A-Z]\w*Res|ColorInt|Px|(?:Int|Float)Range|Nls|NonNls|Nonnegative")
_GOVERNS_A_BODY = re.compile(
    r"Suppress\w+|SneakyThrows|Deprecated|GuardedBy|Holding|TargetApi|Requires(?:Api|Permission)|IgnoreJRERequirement"
    r"|(?:Ui|Main|Worker)Thread|OptIn"
)
# These excuse the size of the host, and not anything in its code.
_ABOUT_SIZE = re.compile(r"(?i)^rehint$|Complex|Method(?:Length|TooLong)|LongMethod|Ncss|ParameterNumber|S3776|S138\b")
_STRING = re.compile(r'"([^"\\]*)"')


def qualifiers(file: JavaFile, declaration: Node, target: str) -> str:
    """The annotations that say something about a declared type, and may stand on a PARAMETER, a METHOD and so on."""
    annotations = declaration.annotations if isinstance(declaration, Declaration) else declaration.items("modifiers")
    return "".join(f"{node.plain_text} " for node in annotations if _is_qualifier(file, node, target))


def inherited_annotations(code: Sequence[Node], suppressions: set[str]) -> list[str]:
    """For a new method that takes `code`. It suppresses what is suppressed there, and `suppressions`."""
    place = code[0]
    copied: dict[str, str] = {}
    suppressed: list[str] = []
    for declaration in _declarations_around(place):
        for node in declaration.annotations:
            name = annotation_name(node)
            if name == "SuppressWarnings" and (values := _literal_values(node)) is not None:
                suppressed += values
            elif _GOVERNS_A_BODY.fullmatch(name):
                copied.setdefault(name, node.plain_text)
        if declaration.is_deprecated and "Deprecated" not in copied:
            suppressed.append("deprecation")
    if not any("switch" in node.code for node in code):
        suppressed = [value for value in suppressed if value != "fallthrough"]
    missing = sorted(suppressions - suppressed_around(place))
    values = [f'"{value}"' for value in dict.fromkeys(suppressed + missing) if not _ABOUT_SIZE.search(value)]
    if values and "SuppressWarnings" not in copied:
        listed = values[0] if len(values) == 1 else f"{{{', '.join(values)}}}"
        copied["SuppressWarnings"] = f"@SuppressWarnings({listed})"
    return list(copied.values())


def suppressed_around(place: Node) -> set[str]:
    declarations = [node for node in place.ancestors() if isinstance(node, Declaration)]
    annotations = (node for declaration in declarations for node in declaration.annotations)
    values = {
        value
        for node in annotations
        if annotation_name(node) == "SuppressWarnings"
        for value in _STRING.findall(node.text)
    }
    return values | {"deprecation" for declaration in declarations if declaration.is_deprecated}


def _declarations_around(place: Node) -> Iterator[Declaration]:
    for node in place.ancestors():
        if isinstance(node, TypeBody):
            return
        if isinstance(node, Declaration):
            yield node


def _literal_values(annotation: Node) -> list[str] | None:
    names = [node for node in annotation.part("arguments").walk() if node.kind == "identifier" and node.text != "value"]
    return None if names else _STRING.findall(annotation.text)


def _is_qualifier(file: JavaFile, annotation: Node, target: str) -> bool:
    written = annotation.part("name").plain_text.replace(" ", "")
    declared = file.names.type_dotted(written.split("."), annotation)
    is_by_name = QUALIFIES_A_TYPE.fullmatch(annotation_name(annotation)) is not None
    if not isinstance(declared, ClassType) or declared.declared.declaration is None:
        generates_checks = "lombok" in (written + file.names.imports.single.get(written, ""))
        return is_by_name and not (
            generates_checks or (written == "NonNull" and "lombok" in file.names.imports.on_demand)
        )
    targets = next(
        (node.text for node in declared.declared.declaration.annotations if annotation_name(node) == "Target"), target
    )
    return "TYPE_USE" in targets or (is_by_name and re.search(rf"\b{target}\b", targets) is not None)
