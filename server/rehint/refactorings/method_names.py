"""Whether a new method may take a name: it must override, overload and hide nothing."""

import re

from rehint.semantics.classes import JavaType
from rehint.semantics.file import JavaFile
from rehint.semantics.types import ClassType
from rehint.syntax.node import Node
from rehint.syntax.text import is_java_name

# The platform calls these by name, even if they are private.
HOOKS = frozenset("readObject writeObject readObjectNoData readResolve writeReplace finalize main".split())
_ACCESSOR = re.compile(r"(?:get|set|is|with)([A-Z]\w*)|builder|toBuilder|canEqual")
LIKE_A_FRAMEWORK_METHOD = re.compile(r"[a-z]+|(?:get|set|is|on|do|init|create|handle)[A-Z][a-z]*")


def objection_to(name: str, file: JavaFile, place: Node) -> str | None:
    if not is_java_name(name):
        return f"{name!r} is not a name that Java allows"
    if name in file.tree.called_names:
        return f"this file already declares or calls a method {name}"
    if name in HOOKS:
        return f"Java itself calls methods named {name}"
    owner = next(file.names.classes_around(place))
    for ancestor in (node.declared for node in owner.lineage() if isinstance(node, ClassType)):
        if name in ancestor.method_names:
            origin = f", from {ancestor.name}" if ancestor.declaration else ""
            return f"the class already has a method {name}{origin}"
        if not ancestor.is_whole and _may_be_generated(name, ancestor):
            return f"Lombok may generate a method {name}"
    return None


def is_safe_to_propose(name: str, file: JavaFile, place: Node) -> bool:
    """Stricter than for a user's own choice: under a library's class, no name that libraries tend to have."""
    if name.startswith("test") or objection_to(name, file, place):
        return False
    owner = next(file.names.classes_around(place))
    return not LIKE_A_FRAMEWORK_METHOD.fullmatch(name) or all(isinstance(node, ClassType) for node in owner.lineage())


def _may_be_generated(name: str, owner: JavaType) -> bool:
    if (accessor := _ACCESSOR.fullmatch(name)) is None:
        return False
    fields = set(map(str.lower, owner.fields))
    return accessor[1] is None or not fields.isdisjoint((accessor[1].lower(), f"is{accessor[1].lower()}"))
