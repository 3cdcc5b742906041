"""Keeps the layout of code in which a few words were put in or taken out."""

import re
from collections.abc import Sequence

from rehint.edits.change import Edit, applied
from rehint.edits.style import style_of
from rehint.syntax.tree import SourceTree

_BREAK = re.compile(r"(?<=,) | (?=&&|\|\||[+?:] )|(?<= =) |(?<=[\w>]\()(?!\))")
_LEAST_INDENT_OF_AN_ALIGNMENT = 9


def with_layout_kept(tree: SourceTree, edits: Sequence[Edit]) -> list[Edit]:
    """Lines that were aligned stay so, and a line that no longer fits is broken."""
    by_line: dict[int, list[Edit]] = {}
    for edit in (edit for edit in edits if tree.line_of(edit.start) == tree.line_of(edit.end)):
        by_line.setdefault(tree.line_of(edit.start), []).append(edit)
    layout: list[Edit] = []
    for line in sorted(by_line):
        own = by_line[line]
        if breaking := _line_break(tree, line, own):
            layout.append(breaking)
        else:
            layout += _alignments(tree, line, own)
    return [*{edit.start: edit for edit in layout}.values(), *edits]


def _line_break(tree: SourceTree, line: int, edits: Sequence[Edit]) -> Edit | None:
    style = style_of(tree)
    start, end = tree.start_of_line(line), tree.end_of_line(line)

    def fits_up_to(offset: int) -> bool:
        return style.fits(applied(tree.text, [edit for edit in edits if edit.end <= offset], start, offset))

    if fits_up_to(end) or not style.fits(tree.text[start:end]):
        return None
    first, last = tree.code_after(start), tree.code_before(end)
    spots = [
        spot
        for spot in _BREAK.finditer(tree.code, first + 1, max(first + 1, last - 1))
        if fits_up_to(spot.start())
        and tree.text[spot.start() - 1 : spot.end() + 1] == tree.code[spot.start() - 1 : spot.end() + 1]
        and not any(edit.start < spot.end() and spot.start() < edit.end for edit in edits)
    ]
    if not spots:
        return None

    def depth(spot: re.Match[str]) -> int:
        return tree.code.count("(", start, spot.start()) - tree.code.count(")", start, spot.start())

    roomy = [spot for spot in spots if 2 * (spot.start() - start) > style.width] or spots
    best = min(reversed(roomy), key=lambda spot: (depth(spot), not spot[0]))
    is_continued = tree.code[tree.code_before(start) - 1] not in ";{}:"
    indent = tree.indent_at(start) + ("" if is_continued and depth(best) <= 0 else style.continuation)
    return Edit(best.start(), best.end(), style.line_end + indent)


def _alignments(tree: SourceTree, line: int, edits: Sequence[Edit]) -> list[Edit]:
    """For the lines below that start under the first argument of a parenthesis which has shifted."""
    start = tree.start_of_line(line)
    shifts = []
    for below in range(line + 1, len(tree.lines) + 1):
        at = tree.start_of_line(below)
        indent = tree.indent_at(at)
        opening = start + len(indent) - 1
        is_aligned = opening < tree.end_of_line(line) and tree.code[opening] == "(" and "\t" not in indent
        # Inside a text block, the code has no line ends.
        goes_on = tree.code[at - 1].isspace() and tree.code[tree.code_before(at) - 1] not in ";{}"
        if len(indent) < _LEAST_INDENT_OF_AN_ALIGNMENT or not (is_aligned and goes_on):
            break
        shift = sum(len(edit.text) - (edit.end - edit.start) for edit in edits if edit.end <= opening)
        if shift and -shift < len(indent):
            shifts.append(Edit(at, at + max(0, -shift), " " * shift))
    return shifts
