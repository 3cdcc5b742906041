"""Rewrites valid Java that tree-sitter-java rejects into like code that it accepts.

Every rewrite keeps each byte offset and each decision, so the tree still fits the original code.
"""

import re

_NAME = rb"[\w$\x80-\xff]++"
_DOTTED = rb"%b(?:\s*+\.\s*+%b)*+" % (_NAME, _NAME)
_BLANK = bytes(c if c == ord("\n") else ord(" ") for c in range(256))

_ANNOTATION = re.compile(rb"@\s*+(?!interface\b)%b(?:\s*+\()?" % _DOTTED)
_PARENTHESIS = re.compile(rb"[()]")
_MODULE_IMPORT = re.compile(rb"import\s++(module)\s++(?=[\w$])")
_CONSTRUCTOR_CALL = re.compile(rb"(?:super|this)(?=\s*+\()")
_CONSTRUCTOR_TYPE_ARGUMENTS = re.compile(rb"[;{}]\s*+(<[^;(){}]*>)(?=\s*+(?:super|this)\s*+\()")
_WHEN = re.compile(rb"when(?<![\w$\x80-\xff]when)(?![\w$\x80-\xff]|\s*+\()")
_GUARD = re.compile(rb"\s*+(when)(?![\w$\x80-\xff])")
_SOFT_KEYWORDS = (b"module", b"open", b"record", b"sealed", b"transitive", b"with", b"yield")
# As keywords, these are never followed so.
_SOFT_KEYWORD_AS_A_NAME = re.compile(
    rb"(?<![\w$\x80-\xff])(?:(?:%b)(?=\s*+(?:[:;)]|\.(?!\d)))|sealed(?=\s*+[(,=}]))" % b"|".join(_SOFT_KEYWORDS)
)
_UNUSUAL_NUMBER = re.compile(rb"(?<![\w$\x80-\xff])(?:\d[\w\xf8-\xfa]*_[\w\xf8-\xfa]*|0\d+[fFdD])")
_UNNAMED = re.compile(rb"_(?<![\w$\x80-\xff]_)(?![\w$\x80-\xff])")
_PATTERN_START = re.compile(rb"(?<![\w$])(case|instanceof)\s++(?=[\w$\x80-\xff])")
_GENERIC = rb"%b\s*+(?:<[^(){};=:&|-]*>\s*+)?" % _DOTTED
_TYPE = re.compile(rb"\s*+(?:final\s++)?%b(?:\.\s*+%b)*(?:\[\s*+\]\s*+)*+" % (_GENERIC, _GENERIC))
_BINDING = re.compile(_NAME)
_COMMA = re.compile(rb"\s*+,")
_PATTERN_PART = re.compile(rb"final(?<![\w$]final)\s|%b(?=\s*+[(<])|%b" % (_DOTTED, _NAME))


def bridge_gaps(code: bytes) -> bytes:
    patched = bytearray(code)
    _drop_type_annotations(patched, code)
    for match in (*_MODULE_IMPORT.finditer(code), *_CONSTRUCTOR_TYPE_ARGUMENTS.finditer(code)):
        _blank(patched, *match.span(1))
    # As ordinary calls, `super(...)` and `this(...)` may follow other statements.
    for match in (*_CONSTRUCTOR_CALL.finditer(code), *_SOFT_KEYWORD_AS_A_NAME.finditer(code)):
        _make_a_name(patched, match.end())
    for match in _UNUSUAL_NUMBER.finditer(code):
        patched[match.start() : match.end()] = b"1" * len(match[0])
    unannotated = bytes(patched)
    for match in _WHEN.finditer(code):  # a guard gets its keyword back with its pattern
        _make_a_name(patched, match.end())
    end = 0
    while start := _PATTERN_START.search(unannotated, end):
        end = _bridge_patterns(patched, unannotated, start.end(), is_label=start[1] == b"case")
    return _UNNAMED.sub(_name_unless_component, bytes(patched))


def _drop_type_annotations(patched: bytearray, code: bytes) -> None:
    """They may stand in many more places than the grammar allows. Those that open a declaration stay."""
    end, opens_declaration = 0, True
    while match := _ANNOTATION.search(code, end):
        if between := code[end : match.start()].rstrip():
            opens_declaration = between.endswith((b";", b"{", b"}"))
        end = _after_parentheses(code, match.end()) if match[0].endswith(b"(") else match.end()
        if not opens_declaration:
            _blank(patched, match.start(), end)


def _bridge_patterns(patched: bytearray, code: bytes, start: int, *, is_label: bool) -> int:
    """Drops `final`, the dots of a record pattern's type, and every pattern after a label's first."""
    end = _after_pattern(code, start)
    if end is None:
        return start
    for part in _PATTERN_PART.finditer(code, start, end):
        if part[0].rstrip() == b"final":
            _blank(patched, *part.span())
        elif part[0] in _SOFT_KEYWORDS:
            _make_a_name(patched, part.end())
        elif b"." in part[0]:
            _blank(patched, part.start(), part.start() + part[0].rindex(b".") + 1)
    first_end = end
    while is_label and (comma := _COMMA.match(code, end)) and (later := _after_pattern(code, comma.end())):
        end = later
    _blank(patched, first_end, end)
    if is_label and (guard := _GUARD.match(code, end)):
        patched[guard.start(1) : guard.end(1)] = guard[1]
    return end


def _after_pattern(code: bytes, start: int) -> int | None:
    declared_type = _TYPE.match(code, start)
    if declared_type is None:
        return None
    if code.startswith(b"(", declared_type.end()):
        return _after_parentheses(code, declared_type.end() + 1)
    binding = _BINDING.match(code, declared_type.end())
    return binding.end() if binding else None


def _name_unless_component(match: re.Match[bytes]) -> bytes:
    """The grammar takes a lone `_` as a record pattern's component, but not in all places of a name."""
    before = match.string[max(0, match.start() - 200) : match.start()].rstrip()
    return b"_" if before.endswith((b"(", b",")) else b"$"


def _after_parentheses(code: bytes, inside: int) -> int:
    depth = 1
    for match in _PARENTHESIS.finditer(code, inside):
        depth += 1 if match[0] == b"(" else -1
        if depth == 0:
            return match.end()
    return len(code)


def _make_a_name(patched: bytearray, end_of_keyword: int) -> None:
    patched[end_of_keyword - 1] = ord("$")


def _blank(patched: bytearray, start: int, end: int) -> None:
    patched[start:end] = patched[start:end].translate(_BLANK)
