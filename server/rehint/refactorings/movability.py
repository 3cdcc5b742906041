"""What ties code to the member that it stands in, whatever its variables do."""

import re
from collections.abc import Sequence

from rehint.refactorings.outcome import Refusal
from rehint.semantics.classes import Field, JavaType
from rehint.semantics.file import JavaFile
from rehint.syntax.declarations import Function, TypeBody, annotation_name, is_static_member, member_holding
from rehint.syntax.node import Node
from rehint.syntax.statements import following, is_constructor_call

READS_THE_STACK = re.compile(
    r"\b(?:getCallerClass|StackWalker|getEnclosingMethod|getEnclosingConstructor|getClassContext)\b"
    r"|(?:currentThread\s*\(\s*\)|\bnew\s+\w+\s*\([^;()]*\)\s*\)?)\s*\.\s*getStackTrace\b"
)
_ONLY_AFTER_JAVA_8 = re.compile(
    r"\bvar\s+\w+\s*[=:]|\brecord\s+\w+\s*[(<]|\bcase\b[^:;]*->|\binstanceof\s+\w+\s+\w+\s*[)&]"
)
_MAKES_FIELDS_FINAL = ("Value", "FieldDefaults")


def check_movable(file: JavaFile, code: Sequence[Node]) -> None:
    body, member = member_holding(code[0])
    text = file.tree.code[code[0].start : code[-1].end]
    if body.is_interface:
        _check_interface(file, body)
    if match := READS_THE_STACK.search(text):
        line = file.tree.line_of(code[0].start + match.start())
        raise Refusal(f"line {line} looks at the call stack, which a new method would change")
    _check_local_classes(file, member, code)
    if member.kind != "method_declaration":
        _check_construction(file, code)
    if "Cleanup" in text and following(code[-1]):
        raise Refusal("a @Cleanup variable would be closed earlier")


def must_be_static(file: JavaFile, place: Node) -> bool:
    """Before `super(...)` has returned there is no object yet."""
    member = member_holding(place)[1]
    statements = member.children[-1].children if member.kind == "constructor_declaration" else []
    if not any(is_constructor_call(node) and place.start < node.end for node in statements):
        return is_static_member(member)
    owner = next(file.names.classes_around(place))
    if owner.variables or (owner.outer and "static" not in owner.modifiers):
        raise Refusal("before super(...) only a static method can be called, and this class is generic or inner")
    return True


def _check_interface(file: JavaFile, body: TypeBody) -> None:
    if body.kind == "annotation_type_body":
        raise Refusal("an annotation cannot have private methods")
    release = file.java_release
    has_one = any(isinstance(member, Function) and "private" in member.modifiers for member in body.members)
    if release is not None and release < 9 and not has_one and not _ONLY_AFTER_JAVA_8.search(file.tree.code):
        build = f"is for Java {release}" if release else "does not say that it has that"
        raise Refusal(f"a private method in an interface needs Java 9, and the build {build}")


def _check_local_classes(file: JavaFile, member: Node, code: Sequence[Node]) -> None:
    start, end = code[0].start, code[-1].end
    for declared in file.names.locals_of(member).classes:
        is_inside = start <= declared.start < end
        span = (end, declared.parent.end) if is_inside else (max(start, declared.start), min(end, declared.parent.end))
        if re.compile(rf"(?<![\w$]){re.escape(declared.part('name').code)}(?![\w$])").search(file.tree.code, *span):
            raise Refusal(f"the local class {declared.name} is needed on both sides, and only one method can see it")


def _check_construction(file: JavaFile, code: Sequence[Node]) -> None:
    owner = next(file.names.classes_around(code[0]))
    annotations = set(map(annotation_name, owner.declaration.annotations)) if owner.declaration else set()
    all_are_final = not annotations.isdisjoint(_MAKES_FIELDS_FINAL)
    is_early = must_be_static(file, code[0]) and not is_static_member(member_holding(code[0])[1])
    for node in (node for top in code for node in top.walk()):
        if is_constructor_call(node):
            raise Refusal("a call of this(...) or super(...) must stay in its constructor")
        field = _field_assigned(file, owner, node)
        if field and (all_are_final or is_early or "final" in field.modifiers):
            raise Refusal(f"line {node.line} assigns the field {field.name.text}, which only this member may do")


def _field_assigned(file: JavaFile, owner: JavaType, node: Node) -> Field | None:
    """By its name alone or after `this.`, the only ways in which a final field can be."""
    if node.kind != "assignment_expression":
        return None
    target = node.children[0].without_parentheses()
    if target.kind == "field_access" and target.children[0].without_parentheses().kind == "this":
        return owner.fields.get(target.children[-1].text)
    variable = file.names.variable(target.text, target) if target.kind == "identifier" else None
    return variable if isinstance(variable, Field) else None
