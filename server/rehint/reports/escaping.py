"""Keeps paths, names and source as text wherever they are written."""

import os
import re
from functools import lru_cache
from pathlib import Path

from rehint.git.repository import path_text

# Control characters, and those that reorder or break a line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\`*_{}\[\]<>#|~&$!@]|:(?=//)")


def shown_path(location: str | Path, base: str | None = None) -> str:
    """With `/`, and relative to the working directory unless `base` is given."""
    return _shown_path(os.fspath(location), base or os.getcwd())


@lru_cache(maxsize=1024)
def _shown_path(location: str, base: str) -> str:
    if location.startswith(base + os.sep):
        relative = location[len(base) + 1 :]
    else:
        on_same_drive = os.path.splitdrive(location)[0].lower() in ("", os.path.splitdrive(base)[0].lower())
        relative = os.path.relpath(location, base) if on_same_drive else location
    return path_text(os.fsencode(relative.replace(os.sep, "/")))


def printable(line: str) -> str:
    """One line for a terminal or a CI log, where it must not pass for an escape sequence or a command."""
    line = _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], line)
    return re.sub(r"^(\s*)::", r"\1./::", line).replace("##[", "#\\#[")


def markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def spreadsheet_cell(text: str) -> str:
    return f"'{text}" if text.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r", "\n")) else text


def workflow_message(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def workflow_property(text: str) -> str:
    return workflow_message(text).replace(":", "%3A").replace(",", "%2C")
