"""The small edits of an Extract Class, on both sides: receivers, qualifiers, modifiers and links."""

import re
from collections.abc import Iterator

from rehint.edits.change import Edit, applied
from rehint.edits.wrapping import with_layout_kept
from rehint.refactorings.extract_class_creation import Creation
from rehint.refactorings.extract_class_members import Moving, classes_out_from
from rehint.refactorings.extract_class_uses import Use, Uses
from rehint.refactorings.outcome import Refusal
from rehint.semantics.classes import Field
from rehint.semantics.mentions import mentions
from rehint.semantics.types import LibraryType
from rehint.syntax.declarations import Declaration, Function, annotation_name, member_holding
from rehint.syntax.node import Node
from rehint.syntax.text import is_java_name

_MEMBER_LINK = re.compile(r"(?:\{@(?:link|linkplain|value)|@see)\s[\s*]*([\w$]*)(?:#([\w$]+))?")
_ONLY_FOR_THE_DELEGATE = ("Override", "VisibleForTesting")


class Rewording:
    def __init__(self, moving: Moving, uses: Uses, creation: Creation | None, name: str) -> None:
        self.moving = moving
        self.uses = uses
        self.creation = creation
        self.name = name
        self._tree = moving.file.tree
        self.extents = {member: extent_of(member) for member in moving.members}
        self._places = [moving.members[0], *(use.word for use in uses.of_moved)]  # where the new names will stand
        names = moving.file.names
        if any(
            names.variable(name, at) or not isinstance(names.type_named(name, at), LibraryType) for at in self._places
        ):
            raise Refusal(f"the name {name} is inherited, and means something else in {moving.declaration.name}")
        self.field = self._field_name() if creation else ""  # of the old class, for the new object
        self.edits = with_layout_kept(self._tree, [*self._redirections(), *self._modifier_edits(), *self._links()])

    def text(self, start: int, end: int) -> str:
        return applied(self._tree.text, [edit for edit in self.edits if start <= edit.start < end], start, end)

    def _redirections(self) -> Iterator[Edit]:
        yield from self.uses.sharing.qualifications
        for use in self.uses.of_moved:
            is_static = use.is_static or self.creation is None
            yield from (self._inside if self.moving.holds(use.word) else self._from_outside)(use, is_static)

    def _inside(self, use: Use, is_static: bool) -> Iterator[Edit]:
        word, receiver = use.word, use.receiver
        if receiver is None or (receiver.kind == "this" and not is_static):
            return
        is_plain_call = word.parent.kind == "method_invocation" and word.start == receiver.end + 1
        if is_static and is_plain_call and member_holding(word)[0] is self.moving.host.body:
            yield Edit(receiver.start, word.start, "")
        else:
            yield _replacing(receiver, self.name if is_static else f"{self.name}.this")

    def _from_outside(self, use: Use, is_static: bool) -> Iterator[Edit]:
        word, receiver = use.word, use.receiver
        if receiver is None:
            yield Edit(word.start, word.start, f"{self.name if is_static else self.field}.")
        elif is_static:
            if not (use.is_static or receiver.code.endswith("this")):
                raise Refusal(f"line {word.line} calls {word.text}() on another object")
            yield _replacing(receiver, self.name)
        elif receiver.kind == "this" and word.parent.kind == "method_reference":
            yield _replacing(receiver, self.field)
        else:
            yield Edit(receiver.end, receiver.end, f".{self.field}")

    def _modifier_edits(self) -> Iterator[Edit]:
        outside = {use.word.text for use in self.uses.of_moved if not self._is_taken_along(use.word)}
        for member in self.uses.sharing.widened:
            yield from _without(member, {"private"})
        for field in self.moving.fields:
            if any(name.text in outside for name in field.names):
                yield from _without(field, {"private"})
        for method in self.moving.methods:
            is_called = method.name in outside or any(map(leaves_a_delegate, self.moving.overloads(method.name)))
            yield from _without(method, {"public", "protected", "final", *["private"] * is_called})
            for annotation in method.annotations:
                if annotation_name(annotation) in _ONLY_FOR_THE_DELEGATE:
                    yield Edit(annotation.start, self._tree.code_after(annotation.end), "")
            if self.creation is None and "static" not in method.modifiers:
                listed = method.child("modifiers")
                at = self._tree.code_after(listed.end) if listed else method.start
                yield Edit(at, at, "static ")

    def _is_taken_along(self, word: Node) -> bool:
        """Into the new class, or into its constructor."""
        return self.moving.holds(word) or (self.creation is not None and self.creation.takes_over(word))

    def _links(self) -> Iterator[Edit]:
        """Javadoc's links follow their targets."""
        moving, tree = self.moving, self._tree
        gone = {
            *moving.field_names,
            *(name for name in moving.method_names if not any(map(leaves_a_delegate, moving.overloads(name)))),
        }
        for link in _MEMBER_LINK.finditer(tree.text):
            owner, member = link[1], link[2]
            if not tree.code[link.start()].isspace():
                continue
            has_moved = any(
                start <= link.start() < end and (not leaves_a_delegate(m) or m.start <= link.start())
                for m, (start, end) in self.extents.items()
            )
            is_own = owner == moving.declaration.name or (not owner and self._is_in_host(link.start()))
            nested = moving.host.member_types.get(owner)
            if member and is_own and member in gone:
                yield Edit(*link.span(1), "" if has_moved else self.name)
            elif has_moved and member and not owner and member not in moving.method_names:
                yield Edit(*link.span(1), self.host_path)
            elif nested and has_moved != moving.holds(nested):
                yield Edit(link.start(1), link.start(1), f"{self.host_path if has_moved else self.name}.")

    def _is_in_host(self, offset: int) -> bool:
        host = self.moving.declaration
        return self._tree.code_before(host.start) <= offset < host.end

    @property
    def host_path(self) -> str:
        return ".".join(
            around.declaration.name for around in classes_out_from(self.moving.host)[::-1] if around.declaration
        )

    def _field_name(self) -> str:
        moving = self.moving
        others = [name for name, field in moving.host.fields.items() if "static" not in field.modifiers]
        prefixes = [match[0] for name in others if (match := re.match(r"_|[mf](?=[A-Z])", name))]
        prefix = prefixes[0] if 2 * len(prefixes) > len(others) else ""
        lowered = re.sub(r"^(?:[A-Z]+(?![a-z])|.)", lambda capitals: capitals[0].lower(), self.name)
        plain = prefix + (self.name if prefix.isalpha() else lowered)
        for name in (plain, f"{plain}Delegate"):
            is_used = any(
                not moving.holds(word) or any(method.part("parameters").holds(word) for method in moving.methods)
                for word in mentions(self._tree, [name])
            )
            meant = (moving.file.names.variable(name, place) for place in self._places)
            is_inherited = any(isinstance(field, Field) and not moving.holds(field.name) for field in meant)
            if is_java_name(name) and name != self.name and not is_used and not is_inherited:
                return name
        raise Refusal(f"the name {plain} is taken, and the field for the new object needs it")


def extent_of(member: Node) -> tuple[int, int]:
    """With the comments that belong to it: those just above it, and one that ends its last line."""
    tree = member.tree
    start, end = member.start, member.end
    for first, last in reversed(tree.comments_before(start)):
        is_documentation = tree.text.startswith("/**", first) and start == member.start
        is_attached = tree.line_of(start) - tree.line_of(last - 1) <= 1 or is_documentation
        if not (is_attached and tree.starts_line(first)):
            break
        start = first
        if is_documentation:
            break
    for first, last in tree.comments_between(end, tree.code_after(end)):
        if tree.line_of(first) == member.last_line:
            end = last
    if not tree.starts_line(start) or tree.text[end : tree.end_of_line(tree.line_of(end - 1))].strip():
        raise Refusal(f"line {member.line} holds more than one declaration")
    return start, end


def leaves_a_delegate(member: Declaration) -> bool:
    return isinstance(member, Function) and "private" not in member.modifiers


def _without(member: Declaration, unwanted: set[str]) -> Iterator[Edit]:
    listed, tree = member.child("modifiers"), member.tree
    for word in listed.raw.children if listed else ():
        if word.type in unwanted:
            rest = tree.text[word.end_byte : tree.end_of_line(tree.line_of(word.end_byte))]
            yield Edit(word.start_byte, word.end_byte + len(rest) - len(rest.lstrip()), "")


def _replacing(node: Node, text: str) -> Edit:
    return Edit(node.start, node.end, text)
