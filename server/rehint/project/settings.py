"""A project's `rehint.toml`."""

from pathlib import Path
from typing import Annotated

import msgspec

from rehint.errors import RehintError
from rehint.hints.limits import Limits, limits_for
from rehint.model.choices import SENSITIVITIES
from rehint.project.limits import MAX_SETTINGS_BYTES
from rehint.project.storage import read_file

SETTINGS_FILE = "rehint.toml"
FORMAT_VERSION = 1

_Limit = Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: int = FORMAT_VERSION
    sensitivity: str = "quiet"
    exclude: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    history: bool = True
    worse_percent: Annotated[float, msgspec.Meta(ge=0, le=10_000)] = 10
    baseline: str = ".rehint/baseline.json"
    max_cognitive: _Limit | None = None  # None for that of the sensitivity
    max_lines: _Limit | None = None

    @property
    def limits(self) -> Limits:
        return limits_for(self.sensitivity, self.max_cognitive, self.max_lines)


def load_settings(root: Path) -> Settings:
    path = root / SETTINGS_FILE
    if not path.exists():
        return Settings()
    import tomllib

    try:
        table = tomllib.loads(read_file(path, MAX_SETTINGS_BYTES).decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise RehintError(f"{path} is not valid TOML in UTF-8: {error}") from None
    table = {key.lower().replace("-", "_"): value for key, value in table.items()}
    if table.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise RehintError(f"{path} has version {table['version']!r}, not {FORMAT_VERSION}; upgrade rehint")
    try:
        settings = msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        raise RehintError(f"{path}: {error}; the settings are {', '.join(Settings.__struct_fields__)}") from None
    sensitivity = settings.sensitivity.strip().lower()
    if sensitivity not in SENSITIVITIES:
        raise RehintError(f"{path}: sensitivity is {settings.sensitivity!r}; choose {', '.join(SENSITIVITIES)}")
    return msgspec.structs.replace(settings, sensitivity=sensitivity)
