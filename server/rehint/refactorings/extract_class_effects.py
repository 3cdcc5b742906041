"""What an initialiser can do or notice. It decides whether a field may be initialised at another time."""

import re
from collections.abc import Collection

from rehint.semantics.classes import Field, JavaType
from rehint.semantics.constants import OPERATIONS
from rehint.semantics.mentions import WORDS, Role, role_of
from rehint.semantics.names import FileNames
from rehint.semantics.overloads import members_named
from rehint.semantics.types import ClassType
from rehint.syntax.declarations import Function, VariableDeclaration, is_static_member
from rehint.syntax.node import Node

_CONTAINERS = (*OPERATIONS, "array_initializer", "dimensions_expr", "argument_list")
_PLAIN_CLASS = re.compile(
    r"java\.util\.(?:[a-z]+\.)*(?:\w*(?:List|Map|Set|Deque|Queue|Lock|Adder)|Atomic\w+|Vector|Hashtable|Stack)"
    r"|java\.lang\.(?:Object|StringBuilder|StringBuffer|ThreadLocal)|java\.math\.Big\w+"
)
_PURE_METHOD = re.compile(
    r"java\.util\.(?:(?:List|Set|Map)\.(?:of\w*|entry)|Arrays\.asList|Optional\.empty|regex\.Pattern\.(?:compile|quote)"
    r"|Collections\.(?:empty|singleton|unmodifiable|synchronized|newSet)\w*|concurrent\.ConcurrentHashMap\.newKeySet"
    r"|concurrent\.TimeUnit\.to\w+)|java\.math\.Big\w+\.valueOf|java\.time\.Duration\.of\w+"
    r"|java\.lang\.String\.(?:toCharArray|length)"
)
_NAME_OF_A_LOGGER = re.compile(r'\((?:"_*"|[\w.]+\.class(?:\.get\w*Name\(\))?)\)')


def is_inert(names: FileNames, value: Node, settled: Collection[Node] = ()) -> bool:
    """Whenever it is evaluated, it gives a like value and changes nothing. `settled` fields move along with it."""
    pending = [value]
    while pending:
        node = pending.pop()
        if node.kind in _CONTAINERS:
            pending += node.children
        elif node.kind in ("array_creation_expression", "cast_expression"):
            pending += [part for part in node.children[1:] if part.kind != "dimensions"]
        elif node.kind == "object_creation_expression" and _creates_a_plain_object(names, node):
            pending.append(node.part("arguments"))
        elif node.kind == "method_invocation" and (receiver := node.field("object")):
            owner = names.index.string if receiver.kind == "string_literal" else _class_named(names, receiver)
            if isinstance(field := _field_named(names, receiver), Field):
                owner = field.type
                pending.append(receiver)
            called = f"{owner.declared.name}.{node.part('name').text}" if isinstance(owner, ClassType) else ""
            if not _PURE_METHOD.fullmatch(called):
                return False
            pending.append(node.part("arguments"))
        elif not (node.kind.endswith(("literal", "true", "false")) or _is_fixed(names, node, settled)):
            return False
    return True


def initialisers_of(member: Node) -> list[Node]:
    if isinstance(member, VariableDeclaration):
        return [value for name in member.names if (value := name.parent.field("value"))]
    return [member] if member.kind in ("block", "static_initializer", "enum_constant") else []


def may_run_code_of_its_class(names: FileNames, member: Node, settled: Collection[Node] = ()) -> bool:
    """While the class is initialised. Asking for a logger does not."""
    values = initialisers_of(member) if is_static_member(member) else []
    return not all(is_inert(names, value, settled) or _asks_for_a_logger(value) for value in values)


def is_named_logger(field: VariableDeclaration) -> bool:
    """Declared once more in another class, it is the same logger."""
    values = initialisers_of(field)
    if not ({"private", "static", "final"} <= field.modifiers and len(field.names) == len(values) == 1):
        return False
    if field.annotations or not _asks_for_a_logger(values[0]):
        return False
    return _NAME_OF_A_LOGGER.fullmatch("".join(values[0].part("arguments").code.split())) is not None


def may_reach_the_object(names: FileNames, code: Node, fields: Collection[str] = ()) -> bool:
    """Whether it may call a method of `this`, hand `this` on, or use one of these fields of it."""
    owner = next(names.classes_around(code))
    for node in code.walk():
        if node.kind in ("this", "super") and node.parent.kind not in ("wildcard", "explicit_constructor_invocation"):
            selected = node.parent.children[-1]
            if node.parent.kind != "field_access" or selected is node or selected.text in fields:
                return True
        elif node.kind in WORDS and _word_reaches(names, owner, node, fields):
            return True
    return False


def _word_reaches(names: FileNames, owner: JavaType, word: Node, fields: Collection[str]) -> bool:
    role = role_of(word)
    if role is Role.CALL:
        members = members_named(owner.this_type, word.text, names)
        return not members.is_complete or any("static" not in c.method.modifiers for c in members.candidates)
    if role is Role.VALUE and word.text in fields:
        return isinstance(names.variable(word.text, word), Field)
    inner = names.member_type(owner, word.text) if role in (Role.TYPE, Role.VALUE, Role.SELECTED) else None
    return inner is not None and "static" not in inner.modifiers


def _asks_for_a_logger(value: Node) -> bool:
    is_call = value.kind == "method_invocation" and value.field("object") is not None
    if not is_call or value.part("name").text not in ("getLogger", "getLog"):
        return False
    calls = (node.part("name").text for node in value.part("arguments").walk() if node.kind == "method_invocation")
    return set(calls) <= {"getName", "getSimpleName", "getCanonicalName", "lookup", "lookupClass"}


def _creates_a_plain_object(names: FileNames, creation: Node) -> bool:
    created = names.type_created(creation)
    is_plain = isinstance(created, ClassType) and _PLAIN_CLASS.fullmatch(created.declared.name) is not None
    return is_plain and creation.child("class_body") is None


def _is_fixed(names: FileNames, node: Node, settled: Collection[Node]) -> bool:
    field = _field_named(names, node)
    if field is None or "final" not in field.modifiers:
        return False
    if field.owner.name.startswith("java."):
        return field.owner.name != "java.lang.System"
    if field.name.parent.kind == "enum_constant":  # naming one initialises its enum
        members = field.owner.body.members
        return all(isinstance(m, Function) and not m.is_constructor for m in members if m.kind != "enum_constant")
    is_settled = field.name.parent.parent in settled and field.name.parent.field("value") is not None
    return is_settled or ("static" in field.modifiers and names.constants.may_be_constant_variable(field))


def _field_named(names: FileNames, node: Node) -> Field | None:
    if node.kind == "identifier":
        variable = names.variable(node.text, node)
        return variable if isinstance(variable, Field) else None
    owner = _class_named(names, node.children[0]) if node.kind == "field_access" else None
    return names.field(owner.declared, node.children[-1].text) if owner else None


def _class_named(names: FileNames, node: Node) -> ClassType | None:
    parts = [part for part in node.walk() if part.kind != "field_access"]
    if any(part.kind != "identifier" for part in parts) or names.variable(parts[0].text, node):
        return None
    named = names.type_dotted([part.text for part in parts], node)
    return named if isinstance(named, ClassType) else None
