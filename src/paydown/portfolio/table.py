"""A portfolio as text and as CSV."""

from collections.abc import Sequence

from paydown.core.words import counted, language_title
from paydown.portfolio.model import Row
from paydown.reports.escaping import csv_text, printable, terminal_text
from paydown.reports.smells import GUIDES

_HEADER = ("Repository", "Language", "Lines", "ATDI", "Density", "Percentile", "Fix first")
_ALIGNMENT = "<<>>>><"
_BEFORE_SMELLS = (
    "repository",
    "revision",
    "commit",
    "language",
    "files",
    "loc",
    "atdi",
    "atdi_density",
    "density_percentile",
)


def densest_first(rows: Sequence[Row]) -> list[Row]:
    """Failures come last. Ties keep the order in which they were listed."""
    return sorted(rows, key=lambda row: (row.error is not None, -(row.atdi_density or 0)))


def label(row: Row) -> str:
    if row.revision is None:
        return row.repository
    return f"{row.repository} at {row.revision[:10] if row.revision == row.commit else row.revision}"


def headline(rows: Sequence[Row]) -> str:
    done = [row for row in rows if row.error is None]
    failures = f"; {len(rows) - len(done):,} failed" * (len(done) < len(rows))
    lines = counted(sum(row.loc or 0 for row in done), "code line")
    return f"{len(done):,} analysed, with {lines}{failures}."


def render_text(rows: Sequence[Row]) -> str:
    cells = [_HEADER, *(_cells(row) for row in rows if row.error is None)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, _ALIGNMENT, widths, strict=True))
        for row in cells
    ]
    lines += [
        f"{printable(label(row)):<{widths[0]}}  failed: {row.error}" for row in rows if row.error is not None
    ]
    legend = "Density is ATDI per 1,000 lines. Its percentile is among public projects in that language."
    return terminal_text([*lines, "", headline(rows), legend])


def _cells(row: Row) -> tuple[str, ...]:
    return (
        printable(label(row)),
        language_title(row.language or ""),
        f"{row.loc:,}",
        f"{row.atdi:,.0f}",
        f"{row.atdi_density:,.1f}",
        "" if row.density_percentile is None else str(row.density_percentile),
        row.fix_first or "",
    )


def render_csv(rows: Sequence[Row]) -> str:
    cells = (
        [getattr(row, name) for name in _BEFORE_SMELLS]
        + [None if row.error else row.smells.get(smell, 0) for smell in GUIDES]
        + [row.fix_first, row.error]
        for row in rows
    )
    return csv_text((*_BEFORE_SMELLS, *GUIDES, "fix_first", "error"), cells)
