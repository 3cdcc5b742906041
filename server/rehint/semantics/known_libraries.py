"""The little that is known of libraries whose source a project does not hold."""

from rehint.semantics.names import FileNames
from rehint.semantics.types import LibraryType, Type
from rehint.syntax.declarations import TypeDeclaration, annotation_name
from rehint.syntax.node import Node

# None of their own methods has a `throws` clause.
_THROW_NOTHING = frozenset(
    """android.util.Log com.google.common.base.Preconditions com.google.common.base.Strings
    org.apache.commons.logging.Log org.apache.log4j.Logger org.apache.logging.log4j.Logger org.jboss.logging.Logger
    org.slf4j.Logger""".split()
)
_LOMBOKS_LOGGERS = tuple(f"lombok.extern.{kind}." for kind in ("slf4j", "log4j", "apachecommons", "jbosslog", "java"))
_OF_OBJECT = ("wait", "clone", "finalize")


def throws_nothing_checked(receiver: Node, site: Type, method: str, names: FileNames) -> bool:
    """False if that is not known. `site` is the receiver's type."""
    return method not in _OF_OBJECT and (_is_listed(site) or _is_lomboks_logger(receiver, names))


def _is_listed(site: Type) -> bool:
    """A project may ship a library under a prefix of its own."""
    if not isinstance(site, LibraryType) or site.named_in:
        return False
    return any(f".{site.name}".endswith(f".{name}") for name in _THROW_NOTHING)


def _is_lomboks_logger(receiver: Node, names: FileNames) -> bool:
    """The field `log` that an annotation on the class has Lombok declare."""
    if receiver.text != "log" or names.variable("log", receiver) or not (owner := receiver.enclosing(TypeDeclaration)):
        return False
    imported = (names.imports.single.get(annotation_name(node), "") for node in owner.annotations)
    return any(name.startswith(_LOMBOKS_LOGGERS) for name in imported)
