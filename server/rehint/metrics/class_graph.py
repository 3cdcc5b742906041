"""Which members of a class use which."""

import re
from dataclasses import dataclass, field

from tree_sitter import Node

from rehint.metrics import tokens
from rehint.metrics.outline import FIELDS, TypeOutline
from rehint.metrics.source import Source, last_line_of, line_of

# A pattern that starts with a plain word is found many times faster than one that starts by looking back.
_OWN_MEMBER = re.compile(rb"this(?<!\wthis)\s*\.\s*([\w$\x80-\xff]++)\s*+(\(?)")
_DECLARED_NAME = re.compile(
    rb"(?<![\w$])(?!return\b|throw\b|else\b|yield\b)[\w$]++(?:<[^;(){}]*>|\[\])*\s++([\w$]++)\s*+[=;,:)]"
)
_OWN_REFERENCE = re.compile(rb"this(?<!\wthis)\s*::\s*([\w$]+)")
# These touch all of the state, and so would tie together fields that have nothing in common.
_LIFE_CYCLE = frozenset({"init", "initialize", "start", "stop", "shutdown", "close", "destroy", "dispose", "reset"})
# The platform looks for these in the class itself.
OF_EVERY_OBJECT = frozenset("equals hashCode toString clone finalize main readObject writeObject readResolve".split())
_ROLE_ANNOTATION = re.compile(rb"@(?!Suppress|Override|VisibleForTesting|\w*[nN]ull)")
_ITSELF = re.compile(rb"this(?<![\w$]this)\b(?!\s*+[.:(])|super(?<![\w$]super)\b")


@dataclass(slots=True, eq=False)
class Part:
    """A field, or all the methods of one name."""

    name: str
    is_field: bool
    spans: list[tuple[int, int]] = field(default_factory=list)
    lines: int = 0
    is_constant: bool = False  # anyone may read it, so it ties nothing together
    is_fixed: bool = False  # a constructor, an initializer or a nested type; or it needs the object itself
    overrides: bool = False
    is_private: bool = True
    names_its_class: bool = False
    is_static: bool = False
    is_final: bool = False
    is_bound: bool = False  # to the class, in a way that rehint would not undo: by a lock or an annotation, say
    statements: int = 0
    is_given: bool = False  # a final field that a constructor sets: more likely a collaborator than state
    is_constructor: bool = False
    uses: set["Part"] = field(default_factory=set)
    users: set["Part"] = field(default_factory=set)


def parts_of(source: Source, owner: TypeOutline) -> list[Part]:
    parts: dict[tuple[str, bool], Part] = {}
    code: dict[Part, list[bytes]] = {}
    class_name = owner.name.rpartition(".")[2].encode()
    initializers = [member.node for member in owner.direct_members if member.kind == "initializer"]
    for node in (*owner.fields, *owner.methods, *initializers, *owner.inner_types):
        is_field = node.type in FIELDS
        declarators = node.children_by_field_name("declarator") if is_field else [node]
        own_code = source.code[node.start_byte : node.end_byte]
        for declarator in declarators:
            named = declarator.child_by_field_name("name")
            name = source.text(named) if named else "<initializer>"
            part = parts.get((name, is_field)) or parts.setdefault((name, is_field), Part(name, is_field))
            _describe(part, node, own_code)
            part.is_fixed |= len(declarators) > 1
            part.names_its_class |= class_name in own_code and class_name in tokens.operands(own_code)
            code.setdefault(part, []).append(own_code)
    by_spelling = {name.encode() + b"(" * (not is_field): part for (name, is_field), part in parts.items()}
    for part, declarations in code.items():
        for declaration in declarations:
            part.uses |= _mentions(declaration, part.is_field, by_spelling)
        part.uses.discard(part)
        for used in part.uses:
            used.users.add(part)
    return list(parts.values())


def _describe(part: Part, node: Node, code: bytes) -> None:
    modifiers = {word.type for word in node.children[0].children}
    part.spans.append((line_of(node), last_line_of(node)))
    part.lines += tokens.count_lines(code)
    part.is_private &= "private" in modifiers
    part.is_constant = part.is_field and {"static", "final"} <= modifiers
    part.is_bound |= len(part.spans) > 1 and part.is_static != ("static" in modifiers)
    part.is_static, part.is_final = "static" in modifiers, "final" in modifiers
    part.is_constructor = node.type == "constructor_declaration"
    part.is_given = part.is_field and part.is_final and b"=" not in code
    part.statements += code.count(b";")
    header = code[: node.children[0].end_byte - node.start_byte]
    part.overrides |= b"@Override" in header
    part.is_bound |= part.name in OF_EVERY_OBJECT
    part.is_bound |= "synchronized" in modifiers or _ROLE_ANNOTATION.search(header) is not None
    is_movable = part.is_field or (node.type == "method_declaration" and node.child_by_field_name("body"))
    part.is_fixed |= (
        not is_movable
        or part.name in _LIFE_CYCLE
        or ((b"this" in code or b"super" in code) and _ITSELF.search(code) is not None)
    )


def _mentions(code: bytes, is_field: bool, by_spelling: dict[bytes, Part]) -> set[Part]:
    spelt = by_spelling.keys() & tokens.names_in_context(code)
    if not is_field and not all(word.endswith(b"(") for word in spelt):
        spelt.difference_update(_DECLARED_NAME.findall(code))
    if b"this" in code:
        spelt.update(name + call for name, call in _OWN_MEMBER.findall(code))
        spelt.update(name + b"(" for name in _OWN_REFERENCE.findall(code))
    return {by_spelling[word] for word in spelt if word in by_spelling}
