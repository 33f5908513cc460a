"""The graph after a refactoring, with no file changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from msgspec.structs import replace

from paydown.core.errors import PaydownError
from paydown.core.facts import Link, Unit
from paydown.graph.model import node_pairs


@dataclass(frozen=True)
class Structure:
    units: tuple[Unit, ...]
    links: tuple[Link, ...]

    def links_between(self, source: str, target: str, level: str | None = None) -> list[Link]:
        """Without a level, a name that is both a unit and a component, as a Python package is, means the component."""
        components = {unit.component for unit in self.units}

        def members(name: str) -> set[str]:
            as_component = level == "component" or (level is None and name in components)
            return {
                unit.name for unit in self.units if name == (unit.component if as_component else unit.name)
            }

        if level != "unit" and source != target and {source, target} <= components:
            pairs = node_pairs("component", self.units, self.links)
            return [link for pair, link in pairs if pair == (source, target)]
        sources, targets = members(source), members(target)
        if level is None and not sources.isdisjoint(targets):  # a module and its own package's __init__
            return self.links_between(source, target, "unit")
        return [link for link in self.links if link.source in sources and link.target in targets]

    def without(self, links: Sequence[Link]) -> "Structure":
        gone = set(map(id, links))
        return Structure(self.units, tuple(link for link in self.links if id(link) not in gone))

    def moved(self, moves: Sequence[tuple[str, str]]) -> "Structure":
        """A moved unit keeps its name. A component that does not exist yet is made."""
        places, homes = {unit.component: unit.place for unit in self.units}, dict(moves)
        units = (
            replace(unit, component=home, place=places.get(home, tuple(home.partition("@")[0].split("."))))
            if (home := homes.get(unit.name))
            else unit
            for unit in self.units
        )
        return Structure(tuple(units), self.links)


def apply_changes(
    structure: Structure, cuts: Sequence[Sequence[str]], moves: Sequence[Sequence[str]], level: str | None
) -> Structure:
    """All names refer to the code as it is now."""
    units = {unit.name for unit in structure.units}
    _require([name for name, _ in moves], units, "unit")
    _require(
        [name for cut in cuts for name in cut],
        units | {unit.component for unit in structure.units},
        "unit or component",
    )
    links = []
    for source, target in cuts:
        if not (found := structure.links_between(source, target, level)):
            raise PaydownError(
                f"{source} does not depend on {target}. `paydown graph` lists the dependencies."
            )
        links += found
    return structure.without(links).moved([(unit, component) for unit, component in moves])


def _require(names: Sequence[str], known: set[str], kind: str) -> None:
    for name in names:
        if name not in known:
            close = [each for each in sorted(known) if each.endswith(f".{name}")] or get_close_matches(
                name, known
            )
            raise PaydownError(
                f"No {kind} is named '{name}'." + f" Did you mean {' or '.join(close[:3])}?" * bool(close)
            )
