"""Finds a class by its qualified name, among a project's files and the JDK's signatures. It parses on demand."""

import gzip
import re
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Protocol

import msgspec

from rehint.semantics.classes import OBJECT, JavaType
from rehint.semantics.names import FileNames
from rehint.semantics.types import BOXES, UNKNOWN, ClassType, Primitive, Type
from rehint.syntax.text import COMMENT_OR_LITERAL, decode_losslessly, encode_losslessly
from rehint.syntax.tree import SourceTree

JDK_FILE = Path(__file__).with_name("jdk.json.gz")
_MOST_FILES_KEPT = 600
# It also finds nested types, so a file that it names is parsed to make sure.
_MAYBE_A_TYPE = re.compile(r"(?:class|interface|enum|record)\s++([\w$]++)")


class Sources(Protocol):
    """A project's Java files, tests and generated code included."""

    def named(self, stem: str) -> Sequence[str]:
        """The locations of the files called `stem`.java."""

    def beside(self, location: str) -> Sequence[str]:
        """The other files in its folder."""

    def containing(self, words: Collection[str], package: str = "") -> Sequence[str]:
        """The files in whose text one of the words occurs, even as part of another. Only a package's, if given."""

    def text(self, location: str) -> str: ...

    def java_release(self, location: str) -> int | None:
        """The version of Java that it is built for: None if there is no build, 0 if the build does not say."""


class NoSources:
    def named(self, stem: str) -> Sequence[str]:
        return ()

    def beside(self, location: str) -> Sequence[str]:
        return ()

    def containing(self, words: Collection[str], package: str = "") -> Sequence[str]:
        return ()

    def text(self, location: str) -> str:
        return ""

    def java_release(self, location: str) -> int | None:
        return None


class Index:
    """It serves any number of files, and forgets what it parsed once that has grown large."""

    def __init__(self, sources: Sources | None = None) -> None:
        self.sources = sources or NoSources()
        self._files: dict[str, FileNames] = {}
        self._neighbours: dict[str, dict[str, list[str]]] = {}
        self._type_names: dict[str, set[str]] = {}

    def open(self, location: str, text: str) -> FileNames:
        """A file as it stands in an editor, or after an edit."""
        if len(self._files) > _MOST_FILES_KEPT:
            self._files, self._neighbours, self._type_names = {}, {}, {}
        return FileNames(location, SourceTree(text), self)

    def top_level(self, package: str, name: str, user: FileNames | None = None) -> JavaType | None:
        if user and user.package == package and (declared := user.top_level(name)):
            return declared
        candidates = [
            file for location in self._likely(package, name, user) if (file := self._file(location)).package == package
        ]
        if len(candidates) > 1 and user:  # only the build knows which of several modules is meant
            candidates = [file for file in candidates if file.source_root == user.source_root]
            if len(candidates) != 1:
                return None
        if candidates:
            return None if candidates[0].tree.flaw else candidates[0].top_level(name)
        return self._from_the_jdk(package, name)

    def declares(self, package: str, name: str, user: FileNames) -> bool:
        """Even if `top_level` cannot rely on the file, or cannot choose among several."""
        return any(self._file(location).package == package for location in self._likely(package, name, user))

    def class_type(self, qualified: str) -> Type:
        package, _, name = qualified.rpartition(".")
        declared = self._from_the_jdk(package, name) if self._uses_shipped_jdk else self.top_level(package, name)
        return ClassType(declared) if declared else UNKNOWN

    def boxed(self, java_type: Type) -> Type:
        is_boxable = isinstance(java_type, Primitive) and java_type.name in BOXES
        return self.class_type(BOXES[java_type.name]) if isinstance(java_type, Primitive) and is_boxable else java_type

    @property
    def object(self) -> Type:
        return self.class_type(OBJECT)

    @property
    def string(self) -> Type:
        return self.class_type("java.lang.String")

    @cached_property
    def _uses_shipped_jdk(self) -> bool:
        return not self._likely("java.lang", "Object", None)

    def _likely(self, package: str, name: str, user: FileNames | None) -> list[str]:
        """The files that may declare it: by their name and folder, or as a further class beside its user."""
        named = self.sources.named(name)
        ending = f"/{package.replace('.', '/')}/{name}.java"
        likely = [location for location in named if location.replace("\\", "/").endswith(ending)]
        if likely or not (user and user.package == package):
            return likely
        neighbours = self._declared_beside(user.location).get(name, [])
        return [other for other in neighbours if Path(other).stem == name or self._may_declare(other, name)][:1]

    def _may_declare(self, location: str, name: str) -> bool:
        file = self._file(location)
        return bool(file.tree.flaw or file.top_level(name))

    def _declared_beside(self, location: str) -> dict[str, list[str]]:
        """The files that may declare each name. The file itself is not read, so that editing it outdates nothing."""
        if location not in self._neighbours:
            by_name = self._neighbours[location] = {}
            for other in (other for other in self.sources.beside(location) if other != location):
                for name in self._types_in(other):
                    by_name.setdefault(name, []).append(other)
        return self._neighbours[location]

    def _types_in(self, location: str) -> set[str]:
        if location not in self._type_names:
            code = COMMENT_OR_LITERAL.sub(b" ", encode_losslessly(self.sources.text(location)))
            self._type_names[location] = {*_MAYBE_A_TYPE.findall(decode_losslessly(code)), Path(location).stem}
        return self._type_names[location]

    def _file(self, location: str) -> FileNames:
        if location not in self._files:
            self._files[location] = FileNames(location, SourceTree(self.sources.text(location)), self)
        return self._files[location]

    def _from_the_jdk(self, package: str, name: str) -> JavaType | None:
        qualified = f"{package}.{name}"
        if qualified not in self._files:
            if not package.startswith(("java", "org.", "com.sun", "jdk.")) or qualified not in _jdk_stubs():
                return None
            self._files[qualified] = FileNames(qualified, SourceTree(_jdk_stubs()[qualified]), self, is_stub=True)
        return self._files[qualified].top_level(name)


@cache
def _jdk_stubs() -> dict[str, str]:
    """Each exported class as source with no bodies. scripts/build_jdk_index.py writes them."""
    return msgspec.json.decode(gzip.decompress(JDK_FILE.read_bytes()), type=dict[str, str])
