"""A portfolio as a page, after Figure 6 of the index paper: density beside size, and the spread of smells."""

from collections.abc import Sequence
from html import escape

from msgspec.structs import astuple

from paydown.core.words import language_title
from paydown.page.document import render_still_page
from paydown.portfolio.model import Row, Spread
from paydown.portfolio.table import headline, label
from paydown.reports.escaping import printable

_LEGEND = (
    "Density is ATDI per 1,000 code lines, and its percentile is among public projects in that language. "
    "A box holds the middle half of a repository's architectural smells; outliers are not drawn."
)


def render_figure(rows: Sequence[Row]) -> str:
    densest = max((row.atdi_density or 0 for row in rows), default=0) or 1
    largest = max((row.loc or 0 for row in rows), default=0) or 1
    widest = max((row.smell_atdi.high for row in rows if row.smell_atdi), default=1)
    titles = ("Repository", "Density", "Percentile", "Code lines", f"ATDI of each smell, 0 to {widest:,.0f}")
    header = "".join(f'<th scope="col">{title}</th>' for title in titles)
    body = "\n".join(f"<tr>{_cells(row, densest, largest, widest)}</tr>" for row in rows)
    return render_still_page(
        f"<main><h1>Debt by repository</h1><p>{headline(rows)}</p><p class='muted'>{_LEGEND}</p>\n"
        f"<table><thead><tr>{header}</tr></thead><tbody>\n{body}\n</tbody></table></main>",
        "theme portfolio",
    )


def _cells(row: Row, densest: float, largest: int, widest: float) -> str:
    name = _text(label(row))
    if row.error is not None:
        return f'<th scope="row">{name}</th><td colspan="4" class="failed">Failed: {_text(row.error)}</td>'
    about = " · ".join(filter(None, (language_title(row.language or ""), row.fix_first)))
    density, lines = row.atdi_density or 0, row.loc or 0
    return (
        f'<th scope="row">{name}<small class="muted">{_text(about)}</small></th>'
        f"<td>{_bar(f'{density:,.1f}', density / densest, 'density')}</td>"
        f"<td>{'' if row.density_percentile is None else row.density_percentile}</td>"
        f"<td>{_bar(f'{lines:,}', lines / largest, 'size')}</td>"
        f"<td>{_box(row.smell_atdi, widest) if row.smell_atdi else ''}</td>"
    )


def _bar(value: str, share: float, kind: str) -> str:
    return (
        f'<div><span>{value}</span><svg aria-hidden="true" class="{kind}">'
        f'<rect width="{share:.2%}" height="100%"/></svg></div>'
    )


def _box(spread: Spread, widest: float) -> str:
    low, first, median, third, high = (value / widest for value in astuple(spread))
    title = f"Median {spread.median:,.0f}, middle half {spread.first_quartile:,.0f} to {spread.third_quartile:,.0f}"
    return (
        f'<svg role="img" class="box"><title>{title}</title>'
        f'<line x1="{low:.2%}" x2="{high:.2%}" y1="50%" y2="50%"/>'
        f'<rect x="{first:.2%}" width="{third - first:.2%}" height="100%"/>'
        f'<line class="median" x1="{median:.2%}" x2="{median:.2%}" y2="100%"/></svg>'
    )


def _text(text: str) -> str:
    return escape(printable(text))
