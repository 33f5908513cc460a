"""Reads and appends the team's feedback.

Each run appends to a file of its own. So writers never meet, and git never has two versions to merge.
"""

import os
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TypedDict, TypeVar

import msgspec

from paydown.core.errors import GitError, PaydownError
from paydown.core.git import Git, decode
from paydown.core.result import Diagnostic
from paydown.feedback.records import (
    FORMAT,
    Acceptance,
    Comparison,
    Judgement,
    Question,
    Rating,
    Record,
    Withdrawal,
)

FOLDER = ".paydown"
MODELS = f"{FOLDER}/models.json"

_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")

R = TypeVar("R", bound=Record)


class Stamp(TypedDict):
    format: int
    time: str
    rater: str


class _Versioned(msgspec.Struct):
    format: int


@dataclass(frozen=True)
class Feedback:
    """What is in force: superseded judgements stay on disk only."""

    ratings: list[Rating]
    comparisons: list[Comparison]
    acceptances: list[Acceptance]
    questions: list[Question]
    damaged: list[Diagnostic]


class Store:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._folder = root / FOLDER / "feedback"
        self._own_file = self._folder / f"{datetime.now(UTC):%Y-%m-%d}-{os.urandom(6).hex()}.jsonl"

    def load(self) -> Feedback:
        records: list[Judgement] = []
        damaged = []
        files = sorted(self._folder.glob("*.jsonl")) if _is_inside(self._folder) else []
        decoder = msgspec.json.Decoder(Judgement)
        for file in (file for file in files if file.is_file() and not file.is_symlink()):
            name = f"{FOLDER}/feedback/{decode(os.fsencode(file.name))}"
            for number, line in enumerate(file.read_text("utf-8-sig", "replace").split("\n"), 1):
                try:
                    if line.strip():
                        check_format(line.encode(), name)
                        records.append(decoder.decode(line))
                except (msgspec.DecodeError, RecursionError) as error:
                    damaged.append(Diagnostic(name, f"line {number} is damaged and was skipped: {error}"))
        records.sort(key=lambda record: record.time)
        standing = _latest(
            (each for each in records if isinstance(each, Acceptance | Withdrawal)),
            lambda each: each.finding.id,
        )
        return Feedback(
            _latest(
                (each for each in records if isinstance(each, Rating)),
                lambda each: (each.rater, each.finding.id),
            ),
            _latest(
                (each for each in records if isinstance(each, Comparison)),
                lambda each: (each.rater, frozenset((each.finding.id, each.other.id))),
            ),
            [each for each in standing if isinstance(each, Acceptance)],
            [each for each in records if isinstance(each, Question)],
            damaged,
        )

    def append(self, records: Sequence[Judgement]) -> None:
        """On return they are on disk. A kill can tear only the line being written."""
        if not records:
            return
        _make_folder(self._folder)
        with self._own_file.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            after_torn_line = file.read(1) not in (
                b"",
                b"\n",
            )  # a full disk may have cut the last write short
            file.write(b"\n" * after_torn_line + msgspec.json.Encoder().encode_lines(records))
            file.flush()
            os.fsync(file.fileno())

    def read_models(self) -> bytes:
        file = self._root / MODELS
        return file.read_bytes() if _is_inside(file) and file.is_file() else b""

    def write_models(self, models: object) -> None:
        _make_folder(self._folder)
        draft = self._own_file.with_suffix(".tmp")
        try:
            draft.write_bytes(msgspec.json.encode(models) + b"\n")
            draft.replace(self._root / MODELS)
        finally:
            draft.unlink(missing_ok=True)

    def default_rater(self) -> str:
        with suppress(GitError):
            return Git(self._root).text("config", "user.name") or "anonymous"
        return "anonymous"


def stamp(rater: str) -> Stamp:
    name = _ADDRESS.sub(lambda match: match[0].partition("@")[0], _encodable(rater))
    return Stamp(format=FORMAT, time=datetime.now(UTC).isoformat(timespec="microseconds"), rater=name.strip())


def without_addresses(text: str) -> str:
    """The store is committed, and so may become public."""
    return _ADDRESS.sub("(address removed)", _encodable(text)).strip()


def check_format(content: bytes, name: str) -> None:
    version = msgspec.json.decode(content, type=_Versioned).format
    if version > FORMAT:
        raise PaydownError(f"{name} has format {version}, and this Paydown reads up to {FORMAT}. Upgrade it.")


def _is_inside(path: Path) -> bool:
    """Of something directly in FOLDER. A cloned repository's links must not lead reads or writes out of it."""
    return not (path.is_symlink() or path.parent.is_symlink())


def _make_folder(folder: Path) -> None:
    if not _is_inside(folder):
        raise PaydownError(f"{folder} is, or is inside, a symbolic link. Make it a plain folder.")
    folder.mkdir(parents=True, exist_ok=True)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _latest(records: Iterable[R], key: Callable[[R], Hashable]) -> list[R]:
    return list({key(record): record for record in records}.values())
