"""Tables in and out: CSV as spreadsheets save it, and Markdown."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from paydown.core.errors import PaydownError

_LIMIT_BYTES = 256 << 20
_HEADER_ROWS = 30
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class Sheet:
    file: Path
    columns: dict[str, str]
    """Each column's name as written, by its `plain` form."""
    rows: list[tuple[int, dict[str, str]]]
    """Each with its line number, keyed by plain names."""
    separator: str

    def number(self, line: int, column: str, cell: str) -> float | None:
        """None for what is no number."""
        if not _NUMBER.fullmatch(cell):
            return None
        if self.separator != ";" and _GROUPED.fullmatch(cell):
            raise PaydownError(
                f"{self.file}, line {line}: '{cell}' in {self.columns[column]} may be a thousand or a fraction. "
                "Save the numbers without thousands separators, and with a decimal point."
            )
        return float(cell.replace(",", "."))


def plain(name: str) -> str:
    """`Finding ID`, `finding_id` and `finding-id` are one name."""
    return re.sub(r"[\W_]+", "", name.casefold())


def read_text(file: Path) -> str:
    if file.stat().st_size > _LIMIT_BYTES:
        raise PaydownError(f"{file} is larger than {_LIMIT_BYTES >> 20} MB.")
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        raise PaydownError(f"{file} is a workbook or UTF-16 text. Save it as CSV in UTF-8.")
    return text


def read_sheet(
    file: Path, is_header: Callable[[set[str]], bool], wanted: str, text: str | None = None
) -> Sheet:
    """Finds the header below any title, under whichever separator shows it. `wanted` describes that header."""
    text = read_text(file) if text is None else text
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = (row for row in reader if any(map(str.strip, row)))
            for _, header in zip(range(_HEADER_ROWS), rows, strict=False):
                names = [plain(name) for name in header]
                if is_header(set(names)):
                    if twice := [
                        name for name in names if names.count(name) > 1 and not is_header(set(names) - {name})
                    ]:
                        raise PaydownError(f"{file} has two columns named {twice[0]}.")
                    body = [(reader.line_num, [_unescaped(cell) for cell in row]) for row in rows]
                    return _sheet(file, header, body, separator)
        except csv.Error as error:
            raise PaydownError(f"{file}, line {reader.line_num}: {error}") from None
    raise PaydownError(f"{file} has no header row with {wanted}.")


def _sheet(file: Path, header: list[str], body: list[tuple[int, list[str]]], separator: str) -> Sheet:
    names = [plain(name) for name in header]
    keys = [name + "_" * names[:position].count(name) * bool(name) for position, name in enumerate(names)]
    rows = []
    for line, cells in body:
        if any(cells[len(names) :]):
            raise PaydownError(
                f"{file}, line {line}: more cells than the header has. Put quotes around '{separator}'."
            )
        if [plain(cell) for cell in cells] != names:  # joined exports repeat their header
            rows.append((line, dict.fromkeys(keys, "") | dict(zip(keys, cells, strict=False))))
    return Sheet(
        file,
        {
            key: written.strip() + "_" * key.count("_")
            for key, written in zip(keys, header, strict=True)
            if key
        },
        rows,
        separator,
    )


def _unescaped(cell: str) -> str:
    return cell.strip().removeprefix("'") if cell.strip()[1:2] in tuple("=+-@") else cell.strip()


def table_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """A Markdown table, padded so that it also reads in a terminal."""
    cells = [[re.sub(r"([|<\[`\\])", r"\\\1", str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return [
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |"
        for row in cells
    ]
