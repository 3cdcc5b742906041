"""A bounded store, outside the repository, for results that can be worked out again.

Nothing here can fail a run: a cache that cannot be read or written acts as an empty one.
"""

import logging
import os
import sqlite3
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

import msgspec

from rehint import __version__
from rehint.metrics.records import METRICS_VERSION

MAX_BYTES = 500_000_000
_KEYS_PER_QUERY = 500
_SECONDS_TO_WAIT_FOR_A_LOCK = 2

_log = logging.getLogger(__name__)

T = TypeVar("T")
encode = msgspec.msgpack.encode


def cache_folder() -> Path:
    if chosen := os.environ.get("REHINT_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("rehint", appauthor=False)


class Cache(Generic[T]):
    """One kind of value, by text key. Safe to use from several threads and processes."""

    def __init__(self, kind: str, value_type: type[T], *, enabled: bool = True) -> None:
        self._prefix = f"{kind}:"
        self.decode = msgspec.msgpack.Decoder(value_type).decode
        self._enabled = enabled

    def get(self, key: str) -> T | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Iterable[str]) -> dict[str, T]:
        found: dict[str, T] = {}
        stored_keys = [self._prefix + key for key in keys]
        if not (self._enabled and stored_keys):
            return found
        with _forgiving(), closing(_connect()) as database:
            for start in range(0, len(stored_keys), _KEYS_PER_QUERY):
                batch = stored_keys[start : start + _KEYS_PER_QUERY]
                query = f"SELECT key, value, checksum FROM entries WHERE key IN ({','.join('?' * len(batch))})"
                for key, value, checksum in database.execute(query, batch):
                    if isinstance(value, bytes) and checksum == _checksum(key, value):
                        with suppress(msgspec.DecodeError):
                            found[key.removeprefix(self._prefix)] = self.decode(value)
        return found

    def put(self, key: str, value: T) -> None:
        self.put_encoded({key: encode(value)})

    def put_encoded(self, values: Mapping[str, bytes]) -> None:
        if not (self._enabled and values):
            return
        rows = ((self._prefix + key, value, _checksum(self._prefix + key, value)) for key, value in values.items())
        with _forgiving(), closing(_connect()) as database, database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            _trim(database)


@cache
def _code_version() -> int:
    """Changes with the installed code, so that no result of other code is ever read back."""
    sources = sorted(Path(__file__).parents[1].glob("*/**/*.py")) or [Path(sys.executable)]  # a bundle has no sources
    stamps = [(path.name, (status := path.stat()).st_size, status.st_mtime_ns) for path in sources]
    return crc32(repr((__version__, METRICS_VERSION, stamps)).encode())


def _checksum(key: str, value: bytes) -> int:
    return crc32(value, crc32(key.encode(), _code_version()))


def _database_path() -> Path:
    return cache_folder() / "cache.sqlite"


def _connect() -> sqlite3.Connection:
    _database_path().parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    database = sqlite3.connect(_database_path(), timeout=_SECONDS_TO_WAIT_FOR_A_LOCK)
    database.execute("PRAGMA synchronous = OFF")
    database.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value, checksum)")
    return database


def _trim(database: sqlite3.Connection) -> None:
    """Drops the oldest entries; SQLite uses their pages again."""
    used = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, "
    while database.execute(used + "pragma_page_size").fetchone()[0] > MAX_BYTES:
        oldest = "SELECT rowid FROM entries ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM entries)"
        if not database.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})").rowcount:
            return


@contextmanager
def _forgiving() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:  # read-only, full or locked
        _log.debug("the cache cannot be used: %r", error)
    except (sqlite3.DatabaseError, UnicodeDecodeError):  # damaged
        with suppress(OSError):
            _database_path().unlink()
