"""Recognises generated code by what its generator wrote at the top of the file."""

import re

COMMENT = re.compile(r"//[^\r\n]*+|/\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/")
_TYPE_KEYWORD = re.compile(r"(?<![\w.])(?:class|interface|enum|record)\s+\w+(?:\s+extends\s+[\w.]+)?")
_GENERATED_HEADER = re.compile(r"@(?:[\w.]+\.)?(?:Grpc)?Generated\b|extends\s+com\.google\.protobuf\.GeneratedMessage")
_LONGEST_HEADER = 5000
# A generator speaks of the file itself, at the start of a comment's line. Prose about generators does not.
_GENERATED_NOTICE = re.compile(
    r"""^[ \t/*#!=-]*+(?:<p>\s*)?(?:(?:warning|note|attention|do\ not\ (?:edit|modify))\W++)?(?:
        @generated\b
      | \$antlr\b
      | <?auto-?generated(?:\ (?:by|from|file|code|using)\b|>|\W*$)
      | (?:code\ |automatically\ |machine[ -])?generated\ (?:by|from|with|using)\b.*
            (?:do\ not\ (?:edit|modify)|protocol\ buffer|compiler\ \(|antlr|javacc|jjtree|jflex|gperf)
      | (?:(?:auto(?:matically)?|machine|stub|class|code|file|source)[ -]?){0,3}
            generated\b.{0,60}\bdo\ not\ (?:edit|modify)
      | (?:this|the\ following)\ (?:java\ |source\ )*(?:file|code|class|source)\ (?:is|was|has\ been)\s(?:an?\ )?
            (?:(?:auto(?:matically)?|mechanically|machine)[ -]?generated\b|generated\ (?:by|from|automatically)\b)
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def is_generated(head: str, rest: str) -> bool:
    """`head` is the comments, package and imports, and `rest` begins with the first declaration."""
    return _has_generated_header(rest[:_LONGEST_HEADER]) or _has_generated_notice(head)


def _has_generated_header(declaration: str) -> bool:
    if "Generated" not in declaration:
        return False
    code = COMMENT.sub(" ", declaration)
    keyword = _TYPE_KEYWORD.search(code)
    return keyword is not None and _GENERATED_HEADER.search(code, 0, keyword.end()) is not None


def _has_generated_notice(head: str) -> bool:
    lowered = head.lower()
    if not ("generated" in lowered or "$antlr" in lowered) or "gradle 'init'" in lowered:  # that is a template
        return False
    # A line that goes on with a sentence starts with a small letter.
    lines = (match[0].lstrip() for match in _GENERATED_NOTICE.finditer(head))
    return any(line.startswith("/") or not line.lstrip("* \t")[0].islower() for line in lines)
