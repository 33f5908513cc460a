"""The dependency graph at one level: units, components or files."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from posixpath import dirname

from msgspec import Struct

from paydown.core.facts import STRONGEST_FIRST, EdgeKind, Link, Unit
from paydown.core.result import GraphLevel


class Node(Struct, frozen=True, gc=False):
    name: str
    units: list[Unit]

    @property
    def loc(self) -> int:
        return sum(unit.loc for unit in self.units)

    @property
    def place(self) -> tuple[str, ...]:
        return self.units[0].place


class Edge(Struct, frozen=True, gc=False):
    source: str
    target: str
    weight: int
    """The number of distinct lines of the source that use the target."""
    kind: EdgeKind
    inheritance: bool
    links: list[Link]


class Graph:
    """`edges` has every pair. All else leaves out type-only edges, which form no smell."""

    def __init__(self, level: GraphLevel, units: Iterable[Unit], links: Iterable[Link]) -> None:
        self.level = level
        group, units = _GROUP[level], list(units)
        members: dict[str, list[Unit]] = defaultdict(list)
        for unit in units:
            for name in unit.paths if level == "file" else (group(unit),):
                members[name].append(unit)
        self.nodes = {name: Node(name, members[name]) for name in sorted(members)}
        between: dict[tuple[str, str], list[Link]] = defaultdict(list)
        for pair, link in node_pairs(level, units, links):
            if pair[0] != pair[1]:
                between[pair].append(link)
        self.edges = {pair: _edge(*pair, between[pair]) for pair in sorted(between)}

    def of_language(self, language: str) -> "Graph":
        """No edge joins two languages."""
        part = Graph(self.level, (), ())
        part.nodes = {name: node for name, node in self.nodes.items() if node.units[0].language == language}
        if len(part.nodes) == len(self.nodes):
            return self  # with what it has computed already
        part.edges = {pair: edge for pair, edge in self.edges.items() if pair[0] in part.nodes}
        return part

    @cached_property
    def outgoing(self) -> Mapping[str, Mapping[str, Edge]]:
        result: dict[str, dict[str, Edge]] = {name: {} for name in self.nodes}
        for (source, target), edge in self.edges.items():
            if edge.kind != "type-only":
                result[source][target] = edge
        return result

    @cached_property
    def incoming(self) -> Mapping[str, Mapping[str, Edge]]:
        result: dict[str, dict[str, Edge]] = {name: {} for name in self.nodes}
        for source, targets in self.outgoing.items():
            for target, edge in targets.items():
                result[target][source] = edge
        return result

    def edges_among(self, names: Collection[str]) -> list[Edge]:
        members = set(names)
        found, ordered = [], sorted(members)
        for name in ordered:
            targets = self.outgoing[name]
            if len(targets) <= len(members):  # they are in order already
                found += [edge for target, edge in targets.items() if target in members]
            else:
                found += [targets[target] for target in ordered if target in targets]
        return found


_GROUP: dict[GraphLevel, Callable[[Unit], str]] = {
    "unit": lambda unit: unit.name,
    "component": lambda unit: unit.component,
    "file": lambda unit: unit.path,
}


def node_pairs(
    level: GraphLevel, units: Collection[Unit], links: Iterable[Link]
) -> Iterator[tuple[tuple[str, str], Link]]:
    """The nodes at the ends of each link that starts in one of the units.

    Between components, a header counts for the folder that it is in. If it counted for its source's, every `include`
    would be in a cycle with its `src`.
    """
    node_of = {unit.name: _GROUP[level](unit) for unit in units}
    components = set(node_of.values()) if level == "component" else ()
    folder_of = {
        path: folder
        for unit in units
        for path in unit.other_paths
        if (folder := dirname(path) or ".") in components and folder != dirname(unit.path)
    }
    for link in links:
        if link.source not in node_of:
            continue
        if level == "file":
            yield (link.path, link.target_path), link
        else:
            yield (
                (
                    folder_of.get(link.path, node_of[link.source]),
                    folder_of.get(link.target_path, node_of[link.target]),
                ),
                link,
            )


def _edge(source: str, target: str, links: list[Link]) -> Edge:
    if len(links) == 1:
        return Edge(source, target, len(links[0].lines), links[0].kind, links[0].inheritance, links)
    links = [link for link in links if link.kind != "type-only"] or links
    weight = sum(map(len, lines_by_path(links).values()))
    kind = min((link.kind for link in links), key=STRONGEST_FIRST.index)
    return Edge(source, target, weight, kind, any(link.inheritance for link in links), links)


def lines_by_path(links: Iterable[Link]) -> dict[str, set[int]]:
    lines: dict[str, set[int]] = defaultdict(set)
    for link in links:
        lines[link.path].update(link.lines)
    return lines
