"""The little that is known of libraries whose source a project does not hold."""

from rehint.semantics.types import LibraryType, Type

# None of their own methods has a `throws` clause.
_THROW_NOTHING = frozenset(
    """android.util.Log com.google.common.base.Preconditions com.google.common.base.Strings
    org.apache.commons.logging.Log org.apache.log4j.Logger org.apache.logging.log4j.Logger org.jboss.logging.Logger
    org.slf4j.Logger""".split()
)
_OF_OBJECT = ("wait", "clone", "finalize")


def throws_nothing_checked(receiver: Type, method: str) -> bool:
    """False if that is not known."""
    is_listed = isinstance(receiver, LibraryType) and receiver.named_in is None and receiver.name in _THROW_NOTHING
    return is_listed and method not in _OF_OBJECT
