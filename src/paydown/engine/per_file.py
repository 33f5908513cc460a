"""Work that depends only on one file's content: cached by that content, and done in parallel."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import msgspec

from paydown.core.cache import Cache, cache_key
from paydown.core.errors import UnreadableFileError
from paydown.core.workers import Workers
from paydown.languages import suffix_of
from paydown.sources.tree import Contents

Progress = Callable[[int, int], None]
"""Called with the number of files done so far, and the number to do."""

_BATCH_BYTES = 128 << 10
_FILES_PER_WRITE = 500  # written while the workers go on, and kept if the run is interrupted

T = TypeVar("T")
Batch = list[tuple[str, bytes]]


@dataclass(frozen=True)
class PerFile:
    cache: Cache
    workers: Workers
    progress: Progress | None = None

    def compute(
        self, work: Callable[[str, bytes], T], kind: type[T], files: Contents, paths: Sequence[str]
    ) -> tuple[dict[str, T], dict[str, UnreadableFileError]]:
        """The results, and the files that could not be read. `work` may use no more of a path than its suffix."""
        keys = {path: _key(work, path, files.digest(path)) for path in paths}
        encoded = self.cache.get(set(keys.values()))
        unseen = list({key: path for path, key in keys.items() if key not in encoded}.values())
        contents = dict(zip(unseen, files.read(unseen) if unseen else (), strict=True))
        errors = {
            keys[path]: error for path, error in contents.items() if isinstance(error, UnreadableFileError)
        }
        batches = list(
            _batches([(path, content) for path, content in contents.items() if isinstance(content, bytes)])
        )
        finished = self.workers.map(partial(_run, work), batches)
        decode = msgspec.msgpack.Decoder(kind).decode
        found = {key: decode(value) for key, value in encoded.items()}
        fresh: dict[bytes, bytes] = {}
        for batch, results in zip(batches, finished, strict=True):
            for (path, _), result in zip(batch, results, strict=True):
                fresh[keys[path]], found[keys[path]] = result, decode(result)
            if len(fresh) >= _FILES_PER_WRITE:
                self.cache.put(fresh)
                fresh = {}
            if self.progress:
                self.progress(len(found) - len(encoded) + len(errors), len(unseen))
        self.cache.put(fresh)
        return (
            {path: found[key] for path, key in keys.items() if key in found},
            {path: errors[key] for path, key in keys.items() if key in errors},
        )

    def recall(self, work: Callable[[str, bytes], T], kind: type[T], path: str, digest: str) -> T | None:
        return self.cache.load(_key(work, path, digest), kind)


def _key(work: Callable[[str, bytes], Any], path: str, digest: str) -> bytes:
    return cache_key(work.__name__, suffix_of(path), digest)


def _run(work: Callable[[str, bytes], Any], batch: Batch) -> list[bytes]:
    return [msgspec.msgpack.encode(work(path, content)) for path, content in batch]


def _batches(files: Batch) -> Iterator[Batch]:
    """The largest files go first, so that no worker is left with one at the end."""
    batch: Batch = []
    size = 0
    for path, content in sorted(files, key=lambda file: -len(file[1])):
        batch.append((path, content))
        size += len(content)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
