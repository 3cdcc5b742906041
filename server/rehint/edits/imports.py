"""Adds imports where they belong."""

from collections.abc import Iterable

from rehint.edits.change import Edit
from rehint.edits.style import style_of
from rehint.semantics.names import FileNames


def import_edits(names: FileNames, wanted: Iterable[str]) -> list[Edit]:
    tree = names.tree
    line_end = style_of(tree).line_end
    present = [entry for entry in names.imports.all if not entry.is_static] or names.imports.all
    statements = {name: f"import {name};" for name in sorted(wanted)}
    if not statements:
        return []
    if not present:
        listed, package = line_end.join(statements.values()), names.imports.package_node
        at = package.end if package else int(tree.text.startswith("\ufeff"))
        return [Edit(at, at, line_end * 2 + listed if package else listed + line_end * 2)]
    edits = []
    for name, statement in statements.items():
        # Teams group their imports in many ways, but always keep one library's together and in order.
        group = [entry for entry in present if entry.name.split(".")[0] == name.split(".")[0]] or present
        if later := next((entry.node for entry in group if entry.name > name), None):
            edits.append(Edit(later.start, later.start, statement + line_end))
        else:
            last = group[-1].node
            end = tree.end_of_line(last.last_line)
            at = end if tree.text[last.end : end].lstrip().startswith("//") else last.end
            edits.append(Edit(at, at, line_end + statement))
    return edits
