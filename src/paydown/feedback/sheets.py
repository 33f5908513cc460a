"""Ratings to and from spreadsheets."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from paydown.core.errors import PaydownError
from paydown.core.tables import Sheet, plain, read_sheet
from paydown.feedback.records import NOT_A_PROBLEM, Rating, Snapshot
from paydown.feedback.store import stamp, without_addresses

_ALIASES = {
    "id": ("id", "findingid", "finding"),
    "rating": ("rating", "criticality", "score"),
    "rater": ("rater", "developer"),
    "comment": ("comment", "description"),
}
_OWN_COLUMNS = ("id", "rating", "rater", "comment", "time", "smell", "level", "name", "path")
_UNAWARE = "unaware"
_ERRORS_SHOWN = 5


def parse_rating(text: str) -> int:
    if plain(text) in ("notaproblem", "none", "n"):
        return NOT_A_PROBLEM
    with suppress(ValueError):
        if (number := float(text.replace(",", "."))) in range(1, 6):
            return int(number)
    raise PaydownError(f"'{text}' is no rating: give 1 (very low) to 5 (very high), or not-a-problem.")


def rating_text(rating: int | None) -> str:
    return _UNAWARE if rating is None else "not-a-problem" if rating == NOT_A_PROBLEM else str(rating)


def export_rows(ratings: Sequence[Rating]) -> tuple[list[str], list[list[object]]]:
    features = list(dict.fromkeys(name for each in ratings for name in each.finding.features))
    rows: list[list[object]] = [
        [
            *(each.finding.id, rating_text(each.rating), each.rater, each.comment, each.time),
            *(each.finding.smell, each.finding.level, each.finding.name, each.finding.path),
            *map(each.finding.features.get, features),
        ]
        for each in ratings
    ]
    return [*_OWN_COLUMNS, *features], rows


def import_ratings(file: Path, rater: str, snapshot_of: Callable[[str], Snapshot | None]) -> list[Rating]:
    """All of the answered rows, or an error that names those at fault."""
    sheet = read_sheet(
        file,
        lambda names: all(names & set(_ALIASES[needed]) for needed in ("id", "rating")),
        "columns id and rating",
    )
    ratings: dict[tuple[str, str], Rating] = {}
    errors = []
    for line, row in sheet.rows:
        try:
            for rating in _rating_in(sheet, line, row, rater, snapshot_of):
                if ratings.setdefault((rating.rater, rating.finding.id), rating).rating != rating.rating:
                    raise PaydownError(f"{rating.rater} rates {rating.finding.id} twice, differently.")
        except PaydownError as error:
            errors.append(f"Line {line}: {error}")
    if errors:
        rest = f" And {len(errors) - _ERRORS_SHOWN} more." * (len(errors) > _ERRORS_SHOWN)
        raise PaydownError(f"Nothing was imported from {file}. {' '.join(errors[:_ERRORS_SHOWN])}{rest}")
    return list(ratings.values())


def _rating_in(
    sheet: Sheet, line: int, row: dict[str, str], rater: str, snapshot_of: Callable[[str], Snapshot | None]
) -> Iterator[Rating]:
    cells = {
        name: next((row[alias] for alias in aliases if alias in row), "")
        for name, aliases in _ALIASES.items()
    }
    unaware = plain(cells["rating"]) == _UNAWARE or (
        not cells["rating"] and plain(row.get("aware", "")) in ("no", "n", "false")
    )
    if cells["rating"] or unaware:
        value, name = None if unaware else parse_rating(cells["rating"]), cells["id"].lower()
        snapshot = snapshot_of(name) or _exported_snapshot(sheet, line, row, name)
        yield Rating(
            **stamp(cells["rater"] or rater),
            finding=snapshot,
            rating=value,
            comment=without_addresses(cells["comment"]),
        )


def _exported_snapshot(sheet: Sheet, line: int, row: dict[str, str], name: str) -> Snapshot:
    """An export carries the metrics of its findings, and so stays whole after they are gone."""
    features = {
        written: sheet.number(line, column, row[column])
        for column, written in sheet.columns.items()
        if column not in _OWN_COLUMNS and row[column]
    }
    if features.get("default") is not None:
        try:
            return msgspec.convert({**row, "id": name, "features": features}, Snapshot)
        except msgspec.ValidationError as error:
            raise PaydownError(f"{error}.") from None
    raise PaydownError(f"no finding has the id '{name}'.")
