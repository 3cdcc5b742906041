"""Tells which of a file's imports its text needs, and deletes others."""

import re
from collections.abc import Iterable
from functools import cached_property

from rehint.edits.change import Edit, deletion
from rehint.semantics.imports import Import
from rehint.semantics.mentions import WORDS, Role, role_of
from rehint.semantics.names import FileNames
from rehint.semantics.types import ClassType, LibraryType
from rehint.syntax.node import Node

_DOC_REFERENCE = re.compile(r"\{@(?:link|linkplain|value)\s[^}]*|@see\s[^\r\n]*|@(?:throws|exception)\s+\S+")
_UNQUALIFIED_WORD = re.compile(r"(?<![\w$])(?<![^.]\.)[\w$]+")


class ImportNeeds:
    def __init__(self, names: FileNames) -> None:
        self._names = names
        self._start = max((entry.node.end for entry in names.imports.all), default=0)

    def is_needed(self, entry: Import) -> bool:
        """Also if that cannot be told."""
        if not entry.is_on_demand:
            return entry.name.rpartition(".")[2] in self._words
        if entry.is_static:
            owner = self._names.type_qualified(entry.name)
            ancestors = owner.declared.lineage() if isinstance(owner, ClassType) else [owner]
            return any(
                not isinstance(ancestor, ClassType)
                or not self._words.isdisjoint(
                    (*ancestor.declared.fields, *ancestor.declared.method_names, *ancestor.declared.member_types)
                )
                for ancestor in ancestors
            )
        return self._homes is None or entry.name in self._homes

    @cached_property
    def _words(self) -> set[str]:
        tree = self._names.tree
        pairs = zip(tree.text[self._start :], tree.code[self._start :], strict=True)
        # The code spells every letter beyond ASCII as an x.
        code = tree.code[self._start :] if tree.text.isascii() else "".join(a if b == "x" else b for a, b in pairs)
        return {*_UNQUALIFIED_WORD.findall(code), *self._words_in_docs}

    @cached_property
    def _words_in_docs(self) -> set[str]:
        return set(_UNQUALIFIED_WORD.findall(" ".join(_DOC_REFERENCE.findall(self._names.tree.text))))

    @cached_property
    def _homes(self) -> set[str] | None:
        """The packages and classes that the file's simple type names come from. None if one is not known."""
        names, root = self._names, self._names.tree.root
        tops = [node for node in root.children if node.start >= self._start]
        meant = [names.type_named(word.text, word) for top in tops for word in top.walk() if self._names_a_type(word)]
        if any(isinstance(named, LibraryType) and named.named_in for named in meant):
            return None
        meant += [names.type_named(word, root) for word in self._words_in_docs if word[0].isupper()]
        classes = (named.declared for named in meant if isinstance(named, ClassType))
        # A member type may be imported through a subclass of its own class.
        heirs = {e.name for e in names.imports.all if isinstance(names.type_qualified(e.name), ClassType)}
        return heirs | {declared.name.rpartition(".")[0] for declared in classes}

    def _names_a_type(self, word: Node) -> bool:
        if word.kind not in WORDS or word.text == "var":
            return False
        role = role_of(word)
        is_qualifier = word.parent.kind.startswith(("field_access", "method_", "scoped_"))
        if is_qualifier and word.text.islower():  # a variable or a package
            return False
        return role is Role.TYPE or (role is Role.VALUE and is_qualifier and not self._names.variable(word.text, word))


def without_imports(names: FileNames, unwanted: Iterable[Import]) -> list[Edit]:
    """A block of imports that becomes empty takes its blank line along."""
    tree = names.tree
    edits: list[Edit] = []
    for entry in unwanted:
        edit = deletion(tree, entry.node.start, entry.node.end)
        if edits and edits[-1].end == edit.start:
            edit = Edit(edits.pop().start, edit.end, "")
        above, below = tree.line_of(edit.start) - 1, tree.line_of(edit.end)
        is_whole_lines = edit.end == tree.start_of_line(below)
        if is_whole_lines and not tree.lines[below - 1].strip() and not (above and tree.lines[above - 1].strip()):
            edit = Edit(edit.start, tree.start_of_line(below + 1), "")
        edits.append(edit)
    return edits
