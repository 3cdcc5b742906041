"""Reads the JSON files that users keep. Each names its format and that format's version."""

from pathlib import Path
from typing import TypeVar

import msgspec

from rehint.errors import RehintError

T = TypeVar("T")


class _Header(msgspec.Struct):
    format: str
    version: int


def decode_versioned(content: bytes, origin: Path, shape: type[T], name: str, version: int, remedy: str) -> T:
    """`shape` must hold every version up to `version`."""
    kind = name.replace("-", " ")
    try:
        text = content.decode("utf-8-sig")
        header = msgspec.json.decode(text, type=_Header)
        if header.format != name:
            raise RehintError(f"{origin} is not a {kind}; check the path")
        if not 1 <= header.version <= version:
            raise RehintError(f"{origin} has format version {header.version}, not {version}; upgrade rehint")
        return msgspec.json.decode(text, type=shape)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise RehintError(f"{origin} is damaged, or not a {kind} ({error}); {remedy}") from None
