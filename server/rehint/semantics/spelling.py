"""Writes a type so that it means the same at a place in a file."""

import re

from rehint.semantics.classes import JavaType, is_accessible
from rehint.semantics.names import FileNames
from rehint.semantics.types import NULL, ArrayType, ClassType, LibraryType, Primitive, Type, TypeVariable, Wildcard
from rehint.syntax.node import Node


class UnspellableError(Exception):
    """The type is unknown, has no name, or cannot be seen from the place."""


class Speller:
    def __init__(self, names: FileNames, place: Node) -> None:
        self._names = names
        self._place = place
        self.imports: set[str] = set()  # that the spellings so far need

    def spelled(self, java_type: Type) -> str:
        match java_type:
            case Primitive(name) if java_type != NULL:
                return name
            case ArrayType(element):
                return f"{self.spelled(element)}[]"
            case Wildcard(bound, is_lower):
                return "?" if bound is None else f"? {'super' if is_lower else 'extends'} {self.spelled(bound)}"
            case TypeVariable(name) if self._names.type_named(name, self._place) == java_type:
                return name
            case LibraryType(name, named_in, arguments) if named_in in (None, self._names.location):
                return (name if named_in else self._library_name(name)) + self._arguments(arguments)
            case ClassType(declared, arguments):
                implicit = len(arguments) - len(declared.own_variables) if arguments else 0
                name = self._class_name(declared)
                if implicit and ("." in name or list(arguments[:implicit]) != declared.variables[:implicit]):
                    raise UnspellableError
                return name + self._arguments(arguments[implicit:])
        raise UnspellableError

    def _arguments(self, arguments: tuple[Type, ...]) -> str:
        return f"<{', '.join(map(self.spelled, arguments))}>" if arguments else ""

    def _class_name(self, declared: JavaType) -> str:
        if declared.declaration is None:
            raise UnspellableError
        name = declared.declaration.name
        meant = self._names.type_named(name, self._place)
        if isinstance(meant, ClassType) and meant.declared == declared:
            return name
        visible = is_accessible(declared.modifiers - {"protected"}, declared, self._names)
        if "private" in declared.modifiers:
            visible = declared.top_level == next(self._names.classes_around(self._place)).top_level
        if declared.is_local or not visible or not (declared.outer or declared.names.package):
            raise UnspellableError
        return f"{self._class_name(declared.outer)}.{name}" if declared.outer else self._imported(declared.name)

    def _library_name(self, qualified: str) -> str:
        """Only one that the file imports already: another module's library may be out of its reach."""
        words = qualified.split(".")
        for index, word in enumerate(words):
            if self._names.type_named(word, self._place) == LibraryType(".".join(words[: index + 1]), None):
                return ".".join(words[index:])
        raise UnspellableError

    def _imported(self, qualified: str) -> str:
        name = qualified.rpartition(".")[2]
        is_taken = re.search(rf"(?<![\w$.]){re.escape(name)}(?![\w$])", self._names.tree.code)
        meant = self._names.type_named(name, self._place)
        is_free = isinstance(meant, LibraryType) and meant.named_in and not is_taken
        if not is_free or any(other != qualified and other.endswith(f".{name}") for other in self.imports):
            return qualified
        self.imports.add(qualified)
        return name
