"""Finds what a user means by an id, a name or a path."""

from difflib import get_close_matches
from pathlib import Path, PurePath

from paydown.core.errors import PaydownError
from paydown.core.result import Analysis, Finding, Tangle

_SHORTEST_PREFIX = 4


def look_up(analysis: Analysis, query: str, root: Path) -> list[Finding | Tangle]:
    """The matches, most pressing first; none for an element without findings."""
    everything: list[Finding | Tangle] = [*analysis.tangles, *analysis.findings]
    by_id = [
        item for item in everything if item.id.startswith(query.lower()) and len(query) >= _SHORTEST_PREFIX
    ]
    names = _names(analysis, query, root)
    if not names and len(by_id) > 1:
        raise PaydownError(f"'{query}' starts several ids: {', '.join(item.id for item in by_id[:5])}.")
    if not names and not by_id:
        close = get_close_matches(query, [unit.name for unit in analysis.units], n=3)
        hint = (
            f"Did you mean {' or '.join(close)}?"
            if close
            else "Ids come from `paydown analyze`, with the same options."
        )
        raise PaydownError(f"No finding, name or analysed path in {root} matches '{query}'. {hint}")
    about = [item for item in everything if not names.isdisjoint(_subjects(item))]
    return sorted(about, key=lambda item: -item.priority) if names else by_id


def _subjects(item: Finding | Tangle) -> tuple[str, ...]:
    if isinstance(item, Tangle):
        return item.elements
    return (
        () if item.tangle else (item.elements[0], item.owner or "")
    )  # a cycle is reached through its tangle


def _names(analysis: Analysis, query: str, root: Path) -> set[str]:
    homes = {(unit.name, path) for unit in analysis.units for path in unit.paths}
    homes |= {
        (name, item.location.path) for item in analysis.findings if item.owner for name in _subjects(item)
    }
    known = {name for name, _ in homes} | {unit.component for unit in analysis.units}
    if query in known:  # a unit that is a file also stands for the classes in it
        return {query} | {name for name, home in homes if home == query}
    given = PurePath(query)
    path = (given.relative_to(root) if given.is_relative_to(root) else given).as_posix()
    inside = {name for name, home in homes if home.startswith(path + "/")}
    inside |= {unit.component for unit in analysis.units if unit.name in inside}
    in_file = {name for name, home in homes if ("/" + home).endswith("/" + path)}
    by_suffix = {
        name for name in known if ("." + name.replace("::", ".").partition("@")[0]).endswith("." + query)
    }
    return inside or in_file or by_suffix
