"""In a file that marks what may be null, a new method's signature is marked as a null checker would ask."""

import re
from collections.abc import Sequence

from rehint.semantics.file import JavaFile
from rehint.semantics.locals import Local
from rehint.syntax.node import Node

_NULLABLE = re.compile(r"@(?:Nullable|CheckForNull) ")
_PLAIN_CLASS = re.compile(r"[A-Z]\w+(?:<.*>)?")
_MARKS_A_PARAMETER = re.compile(r"[(,]\s*+(?:final\s++)?@Nullable\s")
_MARKS_A_METHOD = re.compile(r"@Nullable\s[\w\s<>,?.\[\]]+\(")


def marked_parameter(file: JavaFile, written: str, uses: Sequence[Node]) -> str:
    """`uses` are those in the new method. What its caller has ruled out, it need not allow for."""
    if any(map(_is_tested_for_null, uses)):
        return _marked(file, written, _MARKS_A_PARAMETER)
    mark = _NULLABLE.match(written)
    # Passed to a method first, it may be tested there.
    telling = next((use for use in uses if _is_dereferenced(use) or use.parent.kind == "argument_list"), None)
    return written[mark.end() :] if mark and telling and _is_dereferenced(telling) else written


def marked_result(file: JavaFile, written: str, local: Local, uses: Sequence[Node]) -> str:
    """`uses` are those in the host, after the call."""
    value = local.initializer
    may_be_null = value is not None and value.kind == "null_literal"
    is_tested = any(map(_is_tested_for_null, uses))
    return nullable_result(file, written) if may_be_null and is_tested else written


def nullable_result(file: JavaFile, written: str) -> str:
    return _marked(file, written, _MARKS_A_METHOD)


def _marked(file: JavaFile, written: str, precedent: re.Pattern[str]) -> str:
    """Only where the file shows that the annotation may stand. On an array or a dotted name its place varies."""
    can_take_it = "Nullable" in file.names.imports.single and _PLAIN_CLASS.fullmatch(written)
    return f"@Nullable {written}" if can_take_it and precedent.search(file.tree.code) else written


def _is_tested_for_null(use: Node) -> bool:
    operation = use.with_parentheses().parent
    return operation.operator in ("==", "!=") and any(side.kind == "null_literal" for side in operation.children)


def _is_dereferenced(use: Node) -> bool:
    return use.parent.kind in ("method_invocation", "field_access") and use.parent.field("object") is use
