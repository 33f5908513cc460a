"""Reads labelled data, and writes models and scores."""

import csv
from collections.abc import Mapping
from pathlib import Path

import msgspec

from paydown.core.errors import PaydownError
from paydown.core.tables import table_lines


def read_rows(file: Path) -> list[dict[str, str]]:
    try:
        with file.open(encoding="utf-8-sig", newline="") as lines:
            return list(csv.DictReader(lines))
    except OSError as error:
        raise PaydownError(
            f"{file}: {error.strerror}. docs/models.md lists the files that training needs."
        ) from None


def save(model: object, file: Path) -> None:
    file.write_bytes(msgspec.json.encode(model) + b"\n")


def markdown_table(title: str, results: Mapping[str, Mapping[str, float]]) -> str:
    columns = list(next(iter(results.values())))
    rows = [[name, *(f"{scores[column]:.3f}" for column in columns)] for name, scores in results.items()]
    return "\n".join(table_lines([title, *columns], rows)) + "\n"
