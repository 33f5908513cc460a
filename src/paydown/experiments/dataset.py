"""A table of features and labels, from the team's feedback or from any CSV."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from paydown.core.errors import PaydownError
from paydown.core.tables import Sheet, plain, read_sheet
from paydown.learning.examples import Example
from paydown.models.forest import Table
from paydown.models.team import DEFAULT, as_severity

Task = Literal["criticality", "severity"]

_LABELS = ("perception", "criticality", "rating", "label", "severity", "finalannotation")
_GRADE_WORDS = {
    **dict.fromkeys(("low", "verylow", "nonsevere", "none", "notaproblem"), 1.0),
    **dict.fromkeys(("medium", "minor"), 3.0),
    **dict.fromkeys(("high", "veryhigh", "severe", "major", "critical"), 5.0),
}
_EMPTY = ("", "na", "nan", "null", "unaware")
_TRUTHS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
# Identifiers, and what Arcan computes from the label.
_NO_FEATURES = (
    "name",
    "path",
    "comment",
    "id",
    "line",
    "time",
    "rater",
    "project",
    "commit",
    "smellextent",
    "smellextentbyweight",
    "atdi",
    "atdiweighted",
)
_MOST_CATEGORIES = 6


@dataclass(frozen=True)
class Dataset:
    name: str
    task: Task
    features: list[str]
    table: Table
    labels: Table
    """Ratings from 1 to 5 for criticality, and severities from 1 to 10."""


def from_feedback(examples: Sequence[Example]) -> list[Dataset]:
    groups: dict[str, list[Example]] = {}
    for each in examples:
        groups.setdefault("architecture" if each.is_architectural else each.finding.smell, []).append(each)
    datasets = []
    for name, own in sorted(groups.items()):
        features = list(
            dict.fromkeys(column for each in own for column in each.finding.features if column != DEFAULT)
        )
        table = np.array(
            [[each.finding.features.get(column) for column in features] for each in own], dtype=float
        )
        labels = np.array(
            [as_severity(max(1, each.rating)) if each.is_architectural else each.rating for each in own]
        )
        datasets.append(
            Dataset(
                f"team {name}",
                "severity" if own[0].is_architectural else "criticality",
                features,
                table,
                labels,
            )
        )
    return datasets


def from_csv(file: Path, label: str | None, task: Task | None) -> Dataset:
    options = (plain(label),) if label else _LABELS
    wanted = (
        f"the column {label}" if label else f"a label column ({', '.join(_LABELS)}); name yours with --label"
    )
    sheet = read_sheet(file, lambda names: len(names - {""}) > 1 and not names.isdisjoint(options), wanted)
    column = next(name for name in options if name in sheet.columns)
    rows = [(line, row) for line, row in sheet.rows if plain(row[column]) not in _EMPTY]
    if (
        "affectedelements" in sheet.columns
    ):  # Arcan repeats a smell at each commit; copies would leak across folds
        keys = [
            (
                row.get("project"),
                row.get("smelltype"),
                *sorted(row["affectedelements"].strip("[]").split(", ")),
            )
            for _, row in rows
        ]
        rows = sorted(
            dict(zip(reversed(keys), reversed(rows), strict=True)).values(), key=lambda each: each[0]
        )
    task, labels = _labels(sheet, column, rows, task)
    columns: dict[str, list[float | None]] = {}
    for name in sheet.columns:
        if (
            name != column and name not in _NO_FEATURES and not name.isdecimal()
        ):  # numbered columns are single raters
            columns |= _feature(sheet, name, rows)
    if not (columns and rows):
        raise PaydownError(f"{file} has no labelled rows with numeric features.")
    return Dataset(file.stem, task, list(columns), np.array(list(columns.values()), dtype=float).T, labels)


def _labels(
    sheet: Sheet, column: str, rows: Sequence[tuple[int, dict[str, str]]], task: Task | None
) -> tuple[Task, Table]:
    values = []
    for line, row in rows:
        value = _GRADE_WORDS.get(plain(row[column]), sheet.number(line, column, row[column]))
        if value is None or not 0 <= value <= 10:
            raise PaydownError(
                f"{sheet.file}, line {line}: '{row[column]}' is neither a grade nor a number from 0 to 10."
            )
        values.append(value)
    labels = np.array(values)
    task = task or ("severity" if (labels > 5).any() else "criticality")
    if task == "severity" or column == "rating" or any(plain(row[column]) in _GRADE_WORDS for _, row in rows):
        return task, labels
    scales = {
        (0, 1): (1, 5),
        (0, 1, 2): (1, 3, 5),
        (1, 2, 3): (1, 3, 5),
        (0, 1, 2, 3): (1, 3, 5, 5),
        (1, 2, 3, 4): (1, 3, 5, 5),
    }
    used = tuple(np.unique(labels).tolist())
    return task, np.interp(labels, used, scales[used]) if used in scales else labels


def _feature(
    sheet: Sheet, name: str, rows: Sequence[tuple[int, dict[str, str]]]
) -> dict[str, list[float | None]]:
    """A numeric column; one column for each of a few categories; or nothing for free text."""
    cells = [(line, "" if plain(row[name]) in _EMPTY else row[name]) for line, row in rows]
    numbers = [_TRUTHS.get(cell.lower(), sheet.number(line, name, cell)) for line, cell in cells]
    words = [
        (line, cell) for (line, cell), number in zip(cells, numbers, strict=True) if cell and number is None
    ]
    numeric = sum(number is not None for number in numbers)
    if not words:
        return {sheet.columns[name]: numbers} if numeric else {}
    if numeric > len(words) or (
        any(character.isdigit() for _, cell in words for character in cell[:1]) and numeric
    ):
        raise PaydownError(
            f"{sheet.file}, line {words[0][0]}: '{words[0][1]}' in {sheet.columns[name]} is no plain number."
        )
    categories = sorted({cell.lower() for _, cell in cells})
    if not 1 < len(categories) <= _MOST_CATEGORIES:
        return {}
    return {
        f"{sheet.columns[name]}={each}": [float(cell.lower() == each) for _, cell in cells]
        for each in categories
        if each
    }
