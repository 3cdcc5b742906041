"""Changes as a patch that `git apply` takes. It has the files' own bytes, whatever their encoding and line ends."""

import os
from collections.abc import Iterable
from difflib import diff_bytes, unified_diff
from io import BytesIO

from rehint.project.rewriting import Rewrite
from rehint.reports.escaping import shown_path


def patch(rewrites: Iterable[Rewrite]) -> bytes:
    return b"".join(map(_file_patch, rewrites))


def _file_patch(rewrite: Rewrite) -> bytes:
    # git ends a line only at a line feed.
    before, after = (BytesIO(content or b"").readlines() for content in (rewrite.before, rewrite.after))
    path = shown_path(rewrite.location)
    old = b"/dev/null" if rewrite.before is None else _quoted(f"a/{path}")
    lines = diff_bytes(unified_diff, before, after, old, _quoted(f"b/{path}"))
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def _quoted(path: str) -> bytes:
    name = os.fsencode(path)
    if all(byte >= ord(" ") and byte not in b'"\\' for byte in name):
        return name + b"\t" * (b" " in name)
    return b'"%b"' % b"".join(b"\\%03o" % byte if byte < ord(" ") or byte in b'"\\' else bytes([byte]) for byte in name)
