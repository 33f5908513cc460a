"""A bounded store of results that can be computed again. No fault in it ever fails an analysis."""

import hashlib
import importlib.util
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import zstandard

LIMIT_BYTES = 1 << 30
_KEYS_PER_QUERY = 500
_GRAMMARS = (
    "tree_sitter",
    "tree_sitter_java_orchard",
    "tree_sitter_python",
    "tree_sitter_c",
    "tree_sitter_cpp",
    "tree_sitter_typescript",
)
_SCHEMA = """
PRAGMA page_size = 32768;
PRAGMA auto_vacuum = FULL;
CREATE TABLE IF NOT EXISTS entry (key BLOB PRIMARY KEY, checksum BLOB, value BLOB);
CREATE TABLE IF NOT EXISTS usage (key BLOB PRIMARY KEY, size INTEGER, day INTEGER) WITHOUT ROWID;
"""
_OVERFLOW = """
SELECT key FROM (SELECT key, sum(size) OVER (ORDER BY day DESC, key) AS total FROM usage) WHERE total > ?
"""

T = TypeVar("T")


def default_folder() -> Path:
    if chosen := os.environ.get("PAYDOWN_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("paydown", appauthor=False)


def cache_key(*parts: object) -> bytes:
    return _digest(_program_version() + msgspec.msgpack.encode(parts))


class Cache:
    """Maps keys to bytes. Without a folder it remembers nothing."""

    def __init__(self, folder: Path | None, limit: int = LIMIT_BYTES) -> None:
        self._file = folder / "cache.sqlite" if folder else None
        self._limit = limit
        self._writable = folder is not None

    def get(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        if self._file is None:
            return found
        wanted, today, expand = list(keys), _today(), zstandard.ZstdDecompressor().decompress
        with self._tolerating_faults(self._file), closing(_connect(self._file)) as database, database:
            stale = []
            for start in range(0, len(wanted), _KEYS_PER_QUERY):
                batch = wanted[start : start + _KEYS_PER_QUERY]
                query = "SELECT key, checksum, value, day FROM entry JOIN usage USING (key) WHERE key IN ({})"
                for key, checksum, value, day in database.execute(query.format(_marks(batch)), batch):
                    if isinstance(value, bytes) and checksum == _digest(value):
                        found[key] = expand(value)
                        if day != today:
                            stale.append((today, key))
            database.executemany("UPDATE usage SET day = ? WHERE key = ?", stale)
        return found

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        if self._file is None or not self._writable or not entries:
            return
        # Names repeat so often that compressing and writing take less time than writing alone.
        compress = zstandard.ZstdCompressor(level=1).compress
        entries = {key: compress(value) for key, value in entries.items()}
        with self._tolerating_faults(self._file), closing(_connect(self._file)) as database, database:
            rows = ((key, _digest(value), value) for key, value in entries.items())
            database.executemany("REPLACE INTO entry VALUES (?, ?, ?)", rows)
            sizes = ((key, len(value), _today()) for key, value in entries.items())
            database.executemany("REPLACE INTO usage VALUES (?, ?, ?)", sizes)
            if database.execute("SELECT sum(size) FROM usage").fetchone()[0] > self._limit:
                oldest = database.execute(_OVERFLOW, (self._limit * 3 // 4,)).fetchall()
                database.executemany("DELETE FROM entry WHERE key = ?", oldest)
                database.executemany("DELETE FROM usage WHERE key = ?", oldest)

    def load(self, key: bytes, kind: type[T]) -> T | None:
        stored = self.get([key]).get(key)
        return None if stored is None else msgspec.msgpack.decode(stored, type=kind)

    def store(self, key: bytes, value: object) -> None:
        if self._writable:
            self.put({key: msgspec.msgpack.encode(value)})

    def remember(self, key: bytes, kind: type[T], compute: Callable[[], T]) -> T:
        value = self.load(key, kind)
        if value is None:
            value = compute()
            self.store(key, value)
        return value

    @contextmanager
    def _tolerating_faults(self, file: Path) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError):
            # Read-only, full or busy: this run goes without, and waits for no more locks.
            self._writable = False
        except sqlite3.DatabaseError:
            with suppress(OSError):
                file.unlink()  # corrupt: the next write starts a new one


def _connect(file: Path) -> sqlite3.Connection:
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    database = sqlite3.connect(file, timeout=5)
    try:
        database.execute("PRAGMA synchronous = OFF")  # after a power cut, checksums find what was lost
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'usage'").fetchone():
            database.executescript(_SCHEMA)
    except sqlite3.Error:
        database.close()
        raise
    return database


@cache
def _program_version() -> bytes:
    """Changes with Paydown's code, models or grammars, so that no stale entry can match."""
    version = hashlib.sha1(usedforsecurity=False)
    for folder, subfolders, names in os.walk(Path(__file__).parents[1]):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            version.update(Path(folder, name).read_bytes())
    for grammar in _GRAMMARS:
        spec = importlib.util.find_spec(grammar)
        assert spec is not None and spec.origin is not None
        for binding in sorted(Path(spec.origin).parent.glob("_binding*")):
            version.update(str(binding.stat().st_size).encode())
    return version.digest()


def _digest(data: bytes) -> bytes:
    return hashlib.sha1(data, usedforsecurity=False).digest()


def _marks(values: list[bytes]) -> str:
    return ",".join("?" * len(values))


def _today() -> int:
    return int(time.time() // 86_400)
