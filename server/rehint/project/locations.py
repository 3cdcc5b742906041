"""One spelling for each place on disk."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize


def real_path(path: Path) -> Path:
    """Absolute, without links, and spelled as its folders list it. Only on macOS does `realpath` fall short."""
    real = Path(os.path.realpath(path))
    return as_listed(real) if sys.platform == "darwin" and os.path.exists(real) else real


def as_listed(path: Path) -> Path:
    listed = Path(path.anchor)
    for name in path.parts[1:]:
        with suppress(OSError):
            if name not in (names := os.listdir(listed)):
                name = next((other for other in names if _folded(other) == _folded(name)), name)
        listed /= name
    return listed


def _folded(name: str) -> str:
    return normalize("NFD", name).casefold()
