"""Adds "rehint" to a declaration's `@SuppressWarnings`, and takes it away again."""

from rehint.edits.change import Edit, deletion
from rehint.syntax.declarations import Declaration, annotation_name
from rehint.syntax.node import Node

_VALUE = '"rehint"'


def silencing(declaration: Declaration, reason: str) -> list[Edit]:
    tree, start = declaration.tree, declaration.start
    comment = " ".join(reason.split()).replace("*/", "* /").replace("\\u", "\\ u")
    if (existing := _suppression(declaration)) is None:
        line_end = "\r\n" if "\r\n" in tree.text else "\n"
        after = f"// {comment}{line_end}{tree.indent_at(start)}" if tree.starts_line(start) else f"/* {comment} */ "
        return [Edit(start, start, f"@SuppressWarnings({_VALUE}) {after}")]
    # A second annotation would not compile, so the one that is there gains a value.
    annotation, value = existing
    if value.kind != "element_value_array_initializer":
        added = Edit(value.start, value.end, f"{{{_VALUE}, {value.text}}}")
    else:
        added = Edit(value.start + 1, value.start + 1, f"{_VALUE}, " if value.children else _VALUE)
    return [added, Edit(annotation.end, annotation.end, f" /* {comment} */")]


def unsilencing(declaration: Declaration) -> list[Edit]:
    """Nothing if it is not silenced. An annotation that is left with no value goes, with the reason beside it."""
    if (existing := _suppression(declaration)) is None:
        return []
    annotation, value = existing
    values = value.children if value.kind == "element_value_array_initializer" else [value]
    at = next((index for index, literal in enumerate(values) if literal.text == _VALUE), None)
    if at is None:
        return []
    if len(values) > 1:
        return [Edit(values[at - 1].end, values[at].end, "") if at else Edit(values[0].start, values[1].start, "")]
    tree = declaration.tree
    comments = tree.comments_between(annotation.end, tree.code_after(annotation.end))
    ends = (end for start, end in comments if tree.line_of(start) == annotation.last_line)
    return [deletion(tree, annotation.start, max(ends, default=annotation.end))]


def _suppression(declaration: Declaration) -> tuple[Node, Node] | None:
    """The annotation and its value."""
    for annotation in declaration.annotations:
        given = annotation.items("annotation_argument_list")
        if given and annotation_name(annotation) == "SuppressWarnings":
            return annotation, given[0].part("value") if given[0].kind == "element_value_pair" else given[0]
    return None
