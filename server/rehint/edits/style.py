"""How a file is laid out, so that new code looks like the old."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rehint.syntax.tree import SourceTree, text_blocks_in

_WIDTHS = (80, 100, 120, 140, 160)
_USUAL_WIDTH = 120
_LINES_THAT_SHOW_A_WIDTH = 4
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_INDENTATION = re.compile(r"\n\s++")
_OPENING = re.compile(r"^([ \t]*+)[^\s}](?:[^\n]*\{)?[ \t]*+(?<=[{ \t])\n\s*?^\1([ \t]++)[^\s}]", re.MULTILINE)
_WRAPPED = re.compile(r"^([ \t]*+)\S[^\n]*\([^\n()]*,\n\1([ \t]++)", re.MULTILINE)
_ESCAPED_LINE_END = re.compile(r"\\u+000[aAdD]")
_JUMP = r"(?:return|continue|break|throw)\b"


@dataclass(frozen=True, slots=True)
class Style:
    line_end: str
    step: str  # one level of indentation
    continuation: str
    width: int
    has_braces_on_own_lines: bool
    has_method_braces_on_own_lines: bool
    omits_braces: bool  # around a lone jump
    puts_jumps_on_own_lines: bool  # where it omits braces
    ends_lines_with_operators: bool
    after_keyword: str  # between `if` and its parenthesis
    inside_parentheses: str

    def parenthesised(self, code: str) -> str:
        return f"({self.inside_parentheses}{code}{self.inside_parentheses})" if code else "()"

    def opening(self, indent: str, *, of_method: bool = False) -> str:
        is_alone = self.has_method_braces_on_own_lines if of_method else self.has_braces_on_own_lines
        return f"{self.line_end}{indent}{{" if is_alone else " {"

    def block(self, body: str, indent: str, *, of_method: bool = False) -> str:
        """`body` has its first line's indentation left off."""
        inside = f"{self.line_end}{indent}{self.step}{body}" if body else ""
        return f"{self.opening(indent, of_method=of_method)}{inside}{self.line_end}{indent}}}"

    def guarded(self, condition: str, jump: str, indent: str) -> str:
        head = f"if{self.after_keyword}{self.parenthesised(condition)}"
        if not self.omits_braces:
            return head + self.block(jump, indent)
        is_one_line = not self.puts_jumps_on_own_lines and len(jump.splitlines()) == 1
        if is_one_line and self.fits(f"{indent}{head} {jump}"):
            return f"{head} {jump}"
        return f"{head}{self.line_end}{indent}{self.step}{jump}"

    def wrapped_at(self, operator: str, indent: str) -> str:
        """The operator, with the line break that goes before or after it."""
        gap = self.line_end + indent + self.continuation
        return f" {operator}{gap}" if self.ends_lines_with_operators else f"{gap}{operator} "

    def joined(self, statements: Sequence[str], indent: str) -> str:
        return f"{self.line_end}{indent}".join(statements)

    def listed(self, head: str, items: Sequence[str], tail: str, indent: str, *, taken: int = 0) -> str:
        """`head(items)tail`, wrapped to the file's width. `taken` columns go to text around it."""
        pad = self.inside_parentheses if items else ""
        pieces = [f"{item}," for item in items[:-1]] + [f"{item}{pad})" for item in items[-1:]]
        lines = [f"{head}({pad}" if items else f"{head}()"]
        if tail[:1] == " ":
            pieces.append(tail[1:])
        elif pieces:
            pieces[-1] += tail
        else:
            lines[0] += tail
        for number, piece in enumerate(pieces):
            longer = lines[-1] + ("" if number == 0 and items else " ") + piece
            if self.fits(indent + longer + " " * taken):
                lines[-1] = longer
            else:
                lines[-1:] = lines[-1].rstrip(), self.continuation + piece
        return self.joined(lines, indent)

    def fits(self, line: str) -> bool:
        return len(line.expandtabs(4)) <= self.width


def style_of(tree: SourceTree) -> Style:
    tree = tree.unedited or tree  # read once for all the steps of a plan
    return _style_of(tree.text, tree.code[1:] if tree.text.startswith("\ufeff") else tree.code)


@lru_cache(maxsize=2)
def _style_of(text: str, code: str) -> Style:
    crlf = text.count("\r\n")
    line_ends = {"\n": text.count("\n") - crlf, "\r\n": crlf, "\r": text.count("\r") - crlf}
    code = code.replace("\r\n", "\n").replace("\r", "\n")
    step = _commonest([match[2] for match in _OPENING.finditer(code)], "    ")
    wraps = [match[2] for match in _WRAPPED.finditer(code)]

    dense = _INDENTATION.sub("\n", code)  # without the blanks that stand for comments, it is searched much faster

    def outnumbers(pattern: str, other: str) -> bool:
        count = len(re.findall(pattern, dense))
        return count > 0 and count > len(re.findall(other, dense))

    return Style(
        line_end=max(line_ends, key=line_ends.__getitem__),
        step=step,
        continuation=_commonest([wrap for wrap in wraps if wrap in (step, step * 2)], step * 2),
        width=_width(code),
        has_braces_on_own_lines=outnumbers(r"\b(?:if|for|try)\b[^\n{;]*\n\s*\{", r"\b(?:if|for|try)\b[^\n]*\{"),
        has_method_braces_on_own_lines=outnumbers(
            r"\b(?:void|public|private)\b[^\n{;=]*\([^{;]*\n\s*\{",
            r"\b(?:void|public|private)\b[^\n{;=]*\([^{;]*\S[ \t]*\{",
        ),
        omits_braces=outnumbers(rf"\)\s*{_JUMP}", rf"\bif\b[^;{{]*\)\s*\{{\s*{_JUMP}"),
        puts_jumps_on_own_lines=outnumbers(rf"\)[ \t]*\n\s*{_JUMP}", rf"\)[ \t]*{_JUMP}"),
        ends_lines_with_operators=outnumbers(r"(?:&&|\|\|)[ \t]*\n", r"\n[ \t]*(?:&&|\|\|)"),
        after_keyword="" if outnumbers(r"\bif\(", r"\bif \(") else " ",
        inside_parentheses=" " if outnumbers(r"\w ?\( [\w!]", r"\w ?\([\w!]") else "",
    )


def reindented(code: str, old: str, new: str) -> str:
    """Lines after the first get `new` in place of `old`. A text block shifts whole or not at all."""
    frozen = [(start, end) for start, end in text_blocks_in(code) if not _can_shift(code[start:end], old)]

    def shifted(match: re.Match[str]) -> str:
        line, offset = match[0], match.start()
        is_frozen = offset == 0 or any(start < offset < end for start, end in frozen)
        return new + line[len(old) :] if line.strip(" \t\r\n") and line.startswith(old) and not is_frozen else line

    return _LINE.sub(shifted, code)


def _can_shift(text_block: str, indent: str) -> bool:
    lines = [line for line in _LINE.findall(text_block)[1:] if line.strip(" \t\r\n")]
    return all(line.startswith(indent) for line in lines) and not _ESCAPED_LINE_END.search(text_block)


def _commonest(values: list[str], default: str) -> str:
    return Counter(values).most_common(1)[0][0] if values else default


def _width(code: str) -> int:
    """The narrowest that nearly all lines keep to, and that enough of them come close to."""
    lengths = [len(line.rstrip().expandtabs(4)) for line in code.split("\n")]
    for width in _WIDTHS:
        close = sum(width - 10 < length <= width for length in lengths)
        over = sum(length > width for length in lengths)
        if (close >= _LINES_THAT_SHOW_A_WIDTH and 5 * over <= close) or (
            width >= _USUAL_WIDTH and 200 * over <= len(lengths)
        ):
            return width
    return _USUAL_WIDTH
