"""Turns the command line's folders, URLs and list files into jobs."""

import csv
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from paydown.core.errors import PaydownError
from paydown.core.git import decode
from paydown.core.tables import plain, read_sheet, read_text
from paydown.portfolio.model import Job, is_url, without_credentials

_REPOSITORY_COLUMNS = ("repository", "repo", "url", "path")
_REVISION_COLUMNS = ("revision", "rev", "commit")
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|$)|^(?:#|```).*")

Listed = tuple[str, list[str]]


def read_jobs(words: Sequence[str], revisions: Sequence[str]) -> list[Job]:
    """`revisions` apply to each repository that its list gives none."""
    wanted: dict[str, tuple[str, dict[str | None, None]]] = {}
    for word in words:
        is_list = not is_url(word) and os.path.exists(word) and not os.path.isdir(word)
        for name, own in _listed(Path(word)) if is_list else [(word, [])]:
            location = name if is_url(name) else _folder(Path(word).parent if is_list else Path(), name)
            chosen: Sequence[str | None] = own or revisions or (None,)
            wanted.setdefault(location, (_shown(name), {}))[1].update(dict.fromkeys(chosen))
    if not wanted:
        raise PaydownError(
            f"{', '.join(words)} lists no repository. Write one folder or git URL on each line."
        )
    return [
        Job(name, location, part)
        for location, (name, chosen) in wanted.items()
        # A URL's revisions share one clone. A folder's need none, and so can run side by side.
        for part in ([tuple(chosen)] if is_url(location) else [(each,) for each in chosen])
    ]


def _listed(file: Path) -> Iterator[Listed]:
    text = read_text(file)
    lines = [line for line in (_COMMENT.sub("", line).strip() for line in text.split("\n")) if line]
    if not any(plain(cell) in _REPOSITORY_COLUMNS for line in lines for cell in _header_cells(file, line)):
        yield from filter(None, (_line(file, line) for line in lines))
        return
    sheet = read_sheet(
        file, lambda names: not names.isdisjoint(_REPOSITORY_COLUMNS), "a repository column", text
    )
    column = next(name for name in ("url", "path", "repository", "repo") if name in sheet.columns)
    for _, row in sheet.rows:
        if row[column] and not _COMMENT.match(row[column]):
            yield row[column], next((row[name].split() for name in _REVISION_COLUMNS if row.get(name)), [])


def _header_cells(file: Path, line: str) -> list[str]:
    """A folder may well be called `repo`."""
    return [
        cell
        for cell in _cells(line)
        if not re.search(r"[./\\]", cell) and not os.path.isdir(_folder(file.parent, cell))
    ]


def _line(file: Path, line: str) -> Listed | None:
    if os.path.isdir(_folder(file.parent, line)):  # whatever spaces and commas its name has
        return line, []
    if not (cells := _cells(line)):
        return None
    words = cells[0].split()
    if len(words) > 1 and not os.path.isdir(_folder(file.parent, cells[0])):
        for count in range(len(words) - 1, 0, -1):
            name = cells[0].rsplit(None, len(words) - count)[0]
            if (count == 1 and is_url(name)) or os.path.isdir(_folder(file.parent, name)):
                return name, words[count:] + cells[1:]
    return cells[0], [revision for cell in cells[1:] for revision in cell.split()]


def _cells(line: str) -> list[str]:
    separator = next((each for each in "\t;|" if each in line), ",")
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise PaydownError(f"'{_shown(line[:60])}…' is no line of a list of repositories: {error}") from None
    return [cell.strip() for cell in cells if cell.strip()]


def _folder(base: Path, name: str) -> str:
    return os.path.abspath(os.path.join(base, os.path.expanduser(name)))


def _shown(name: str) -> str:
    return decode(without_credentials(name).encode(errors="surrogateescape"))
