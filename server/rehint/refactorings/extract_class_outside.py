"""What the rest of the project could notice of a move: subclasses, imports, reflection, and the new name."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import PurePath

from rehint.refactorings.extract_class_creation import check_not_copied
from rehint.refactorings.extract_class_members import Moving, ancestor_names, classes_out_from
from rehint.refactorings.extract_class_uses import Uses
from rehint.refactorings.outcome import Refusal
from rehint.semantics.classes import JavaType
from rehint.semantics.file import JavaFile
from rehint.semantics.mentions import Role, mentions, role_of
from rehint.semantics.names import FileNames
from rehint.semantics.types import ClassType, LibraryType
from rehint.syntax.declarations import TypeBody, VariableDeclaration
from rehint.syntax.text import is_java_name

_MOST_SUBCLASS_FILES = 40
_NO_TYPE_NAMES = ("var", "record", "sealed", "permits")
_REFLECTS = re.compile(r"[Rr]eflect|getDeclared|FieldUpdater|MethodHandles|Whitebox|Deencapsulation|PowerMock|Unsafe")
_LISTS_MEMBERS = r"getDeclared(?:Fields|Methods|Classes)\b"
_LISTS_ITS_MEMBERS = re.compile(rf"(?:(?<!\.)|this\.)getClass\(\)\s*\.\s*{_LISTS_MEMBERS}")
_COMPARES_FIELDS = re.compile(r"\breflection(?:Equals|HashCode|ToString|Compare)|ReflectionToStringBuilder")
_STORES_ITSELF = re.compile(r"\b(?:toJson\w*|toJSON\w*|toXML|writeValue\w*)\s*\((?:[^;()]*,\s*)?this\s*[,)]")
_STUBS_REAL_OBJECTS = re.compile(r"\bspy\s*\(|@Spy|CALLS_REAL_METHODS|[cC]allRealMethod")
_STRING_PATH = re.compile(r'"([\w$.]+)"')


class Outside:
    def __init__(self, moving: Moving, uses: Uses, *, has_object: bool) -> None:
        self._moving = moving
        self._uses = uses
        self._has_object = has_object
        self._file = moving.file
        self._sources = moving.file.index.sources
        self._name = moving.declaration.name

    def check(self) -> None:
        self._check_overriding()
        self._check_opened_names()
        self._check_reflection()
        if self._has_object:
            self._check_object()

    def _check_overriding(self) -> None:
        moving = self._moving
        called = [m for name in sorted(self._uses.called_directly) for m in moving.overloads(name)]
        for method in (method for method in called if "private" not in method.modifiers):
            label = f"{method.name}()"
            if moving.is_overridable(method):
                is_open = not method.modifiers.isdisjoint(("public", "protected")) and self._is_open_to_other_projects
                if is_open or any(method.name in heir.method_names for heir in self._subclasses(moving.host)):
                    raise Refusal(f"a subclass may override {label}, and the moved code would no longer call that")
            for location, text in self._users.items():
                if _STUBS_REAL_OBJECTS.search(text) and re.search(rf"\b{re.escape(method.name)}\s*\(", text):
                    raise Refusal(f"{PurePath(location).name} may stub {label}, which the moved code would not notice")

    @property
    def _is_open_to_other_projects(self) -> bool:
        host = self._moving.host
        is_visible = all({"public", "protected"} & around.modifiers for around in classes_out_from(host))
        return is_visible and any({"public", "protected"} & made.modifiers for made in host.methods("<init>"))

    def _check_opened_names(self) -> None:
        """What is no longer private is inherited and imported, and may take the place of something else."""
        for member in self._uses.sharing.widened:
            owner = next(self._file.names.classes_around(member))
            names = [name.text for name in member.names] if isinstance(member, VariableDeclaration) else [member.name]
            for heir in self._subclasses(owner):
                hides = names[0] in (heir.fields if isinstance(member, VariableDeclaration) else heir.member_types)
                words = (word for word in mentions(heir.names.tree, names) if heir.body.holds(word))
                if not hides and any(role_of(word) is not Role.SELECTED for word in words):
                    raise Refusal(f"{names[0]} would have to be opened, and the subclass {heir.name} uses that name")
            for location, text in self._texts([f"{owner.name}.*"]).items():
                if re.search(rf"\b{re.escape(names[0])}\b", text):
                    raise Refusal(f"{names[0]} would have to be opened, and {PurePath(location).name} would import it")

    def _check_reflection(self) -> None:
        moving = self._moving
        private = {method.name for method in moving.methods if "private" in method.modifiers}
        at_stake = {*private, *moving.field_names, *self._uses.handed, *self._uses.loggers}
        own = moving.file.tree.text
        if any(_LISTS_ITS_MEMBERS.search(code) for code in self._code_of_the_lineage):
            raise Refusal(f"{self._name} lists its own members by reflection")
        for string in re.finditer(rf'"(?:{"|".join(map(re.escape, at_stake))})"', own) if at_stake else ():
            if any(node.kind == "annotation" for node in moving.file.tree.node_at(*string.span()).ancestors()):
                raise Refusal(f"an annotation names {string[0]}, so a framework may look for it in {self._name}")
        for location, text in {self._file.location: own, **self._users}.items():
            is_test = location != self._file.location and "@Test" in text
            if not (is_test or _REFLECTS.search(text)):
                continue
            if named := at_stake.intersection(word for path in _STRING_PATH.findall(text) for word in path.split(".")):
                raise Refusal(
                    f'{PurePath(location).name} has the string "{min(named)}", and may reach it by reflection'
                )
            if re.search(rf"\b{re.escape(self._name)}\.class\s*\.\s*{_LISTS_MEMBERS}", text):
                raise Refusal(f"{PurePath(location).name} lists the members of {self._name} by reflection")

    def _check_object(self) -> None:
        code, name = self._file.tree.code, re.escape(self._name)
        if any(_COMPARES_FIELDS.search(text) or _STORES_ITSELF.search(text) for text in self._code_of_the_lineage):
            raise Refusal(f"{self._name} hands itself to code that reads its fields by reflection")
        for heir in self._subclasses(self._moving.host):
            if "java.lang.Cloneable" in ancestor_names(heir):
                check_not_copied(heir)
        builds_it = re.compile(
            rf"@InjectMocks\b[^;]*\b{name}\b|\b(?:fromJson|readValue|parseObject|toObj|alias)\w*\s*\([^;]*\b{name}\.class"
        )
        for location, text in {self._file.location: code, **self._users}.items():
            is_mocked = re.search(rf"\bmock\s*\(\s*{name}\b|@Mock\b[^;]*\b{name}\b", text)
            if (is_mocked and re.search("CALLS_REAL|allRealMethod", text)) or builds_it.search(text):
                raise Refusal(f"{PurePath(location).name} has a library set the fields of {self._name}")

    @cached_property
    def _code_of_the_lineage(self) -> list[str]:
        return [above.declared.body.code for above in self._moving.host.lineage() if isinstance(above, ClassType)]

    @cached_property
    def _users(self) -> dict[str, str]:
        """The other files that name the class, its outermost class or a subclass."""
        family = [self._moving.host, self._moving.host.top_level, *self._subclasses(self._moving.host)]
        return self._texts({kin.declaration.name for kin in family if kin.declaration})

    def _texts(self, words: Collection[str]) -> dict[str, str]:
        whole_word = re.compile(rf"(?:{'|'.join(map(re.escape, words))})(?![\w$])")
        locations = (location for location in self._sources.containing(words) if location != self._file.location)
        return {location: text for location in locations if whole_word.search(text := self._sources.text(location))}

    def _subclasses(self, ancestor: JavaType) -> list[JavaType]:
        if ancestor not in self._known_subclasses:
            self._known_subclasses[ancestor] = [] if "final" in ancestor.modifiers else list(self._search(ancestor))
        return self._known_subclasses[ancestor]

    @cached_property
    def _known_subclasses(self) -> dict[JavaType, list[JavaType]]:
        return {}

    def _search(self, ancestor: JavaType) -> Iterator[JavaType]:
        """Generation by generation. Only files whose text looks as if they extend one are parsed."""
        generation, seen = {ancestor.name.rpartition(".")[2]}, set[str]()
        while generation:
            any_name = rf"[\w$.]*?\b(?:{'|'.join(map(re.escape, generation))})\b"
            extends = re.compile(
                rf"\b(?:extends\s+(?:@\S+\s+)*{any_name}|new\s+{any_name}[^;]*?\)\s*\{{|enum\s+{any_name})"
            )
            texts = {self._file.location: self._file.tree.text, **self._texts(generation)}
            likely = {
                location: text for location, text in texts.items() if location not in seen and extends.search(text)
            }
            seen |= likely.keys()
            if len(seen) > _MOST_SUBCLASS_FILES:
                raise Refusal(f"more than {_MOST_SUBCLASS_FILES} files extend {ancestor.name}, too many to check")
            files = (self._opened(location, text) for location, text in likely.items())
            heirs = [
                heir
                for names in files
                for heir in _classes_in(names)
                if heir != ancestor and _extends(heir, ancestor, generation)
            ]
            yield from heirs
            generation = {heir.declaration.name for heir in heirs if heir.declaration}

    def _opened(self, location: str, text: str) -> FileNames:
        names = self._file.names if location == self._file.location else self._file.index.open(location, text)
        if names.tree.flaw:
            raise Refusal(f"{PurePath(location).name} may hold a subclass, and {names.tree.flaw}")
        return names


def objection_to_class_name(name: str, file: JavaFile) -> str | None:
    """A new class hides every class of its name that its package imports with `*`."""
    if not is_java_name(name) or name in _NO_TYPE_NAMES:
        return f"{name!r} is not a name that Java allows for a class"
    if any(mentions(file.tree, [name])):
        return f"this file already uses the name {name}"
    sources = file.index.sources
    # Some file systems do not tell capitals from small letters.
    is_beside = any(
        PurePath(other).stem.lower() == name.lower() for other in (file.location, *sources.beside(file.location))
    )
    if is_beside or not isinstance(file.names.type_named(name, file.tree.root), LibraryType):
        return f"there is a class {name} already"
    whole_word = re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])")
    package = file.names.package
    importers = sources.containing([f"{package}.*"]) if package else ()
    for location in (*sources.containing([name], package), *importers):
        if location != file.location and whole_word.search(sources.text(location)):
            return f"{PurePath(location).name} already uses the name {name}"
    return None


def _classes_in(names: FileNames) -> Iterator[JavaType]:
    return (
        names.class_of(node)
        for node in names.tree.root.walk()
        if isinstance(node, TypeBody) and node.parent is not node
    )


def _extends(heir: JavaType, ancestor: JavaType, parents: Collection[str]) -> bool:
    """Also if its superclass has a parent's name and cannot be found."""
    unseen = (
        above.name.rpartition(".")[2] for above in heir.lineage() if isinstance(above, LibraryType) and above.named_in
    )
    return ancestor.name in ancestor_names(heir) or any(name in parents for name in unseen)
