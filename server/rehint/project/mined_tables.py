"""The folder that `mine --output` fills. It holds the tables of one run, or training would count a year twice."""

import re
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from rehint.errors import RehintError
from rehint.project.limits import MAX_OUTPUT_BYTES
from rehint.project.outputs import FileKind
from rehint.project.storage import prepare_file, read_file

_NAME = re.compile(r"\d{4}-\d\d-\d\d-[0-9a-f]{10}\.csv")
# Perhaps as a spreadsheet saved it again.
_TABLE = FileKind("a mined table", re.compile(rb'(?:\xef\xbb\xbf)?"?path"?[,;\t]"?class"?[,;\t]').match)


def require_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise RehintError(f"{folder} is not a folder, so it was left alone; give --output a folder")


def replace_tables(folder: Path, tables: Mapping[str, bytes]) -> list[Path]:
    """Returns the tables of an earlier run that it removed. Other files stay."""
    outdated = [path for path in sorted(folder.glob("*.csv")) if path.name not in tables and _is_mined(path)]
    with ExitStack() as cleanup:
        drafts = []
        for name, content in tables.items():
            _TABLE.require_replaceable(folder / name)
            drafts.append(prepare_file(folder / name, content))
            cleanup.callback(drafts[-1].discard)
        for draft in drafts:
            draft.put_in_place()
    for path in outdated:
        try:
            path.unlink()
        except OSError as error:
            raise RehintError(
                f"cannot remove the outdated {path}: {error.strerror}; delete it before training"
            ) from None
    return outdated


def _is_mined(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.name) and path.is_file() and _TABLE.recognises(read_file(path, MAX_OUTPUT_BYTES)))
