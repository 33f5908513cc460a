"""Keeps names and source text inert in a terminal or a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FORMULA_STARTS = ("=", "+", "-", "@")


def printable(text: str) -> str:
    """Spells out control and direction characters, line breaks included."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def terminal_text(lines: Iterable[str]) -> str:
    return "".join(printable(line).rstrip() + "\n" for line in lines)


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([_cell(value) for value in row] for row in rows)
    return output.getvalue()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(_FORMULA_STARTS) + printable(value)


def markdown_text(text: str) -> str:
    """No markup, HTML, link or table cell can start in it. A zero-width space stops mentions and autolinks."""
    escaped = re.sub(r"[\\`*_\[\]<>|~&#!$]", lambda match: f"&#{ord(match[0])};", printable(text))
    return re.sub(r"@|:(?=//)|www(?=\.)", r"\g<0>&#8203;", escaped)
