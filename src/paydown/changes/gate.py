"""The gate: fails only for debt that a change brought, by adding one of the smell's own edges or lines."""

from collections import Counter
from collections.abc import Iterable, Iterator

from paydown.changes.correspondence import Correspondence
from paydown.core.changes import Violation
from paydown.core.facts import Link
from paydown.core.identity import finding_id
from paydown.core.result import Analysis, Finding, Location, Tangle
from paydown.core.words import some_of
from paydown.graph.model import Edge, Graph, node_pairs

_LOCATIONS = 10
_SAME_SIZE = 0.1


class Gate:
    def __init__(self, base: Analysis, head: Analysis, names: Correspondence) -> None:
        """`head` is without the accepted debt."""
        self._base, self._head, self._names = base, head, names
        self._graphs: dict[str, Graph] = {
            level: Graph(level, head.units, head.links) for level in ("unit", "component")
        }
        real = [link for link in base.links if link.kind != "type-only"]
        self._old_links = {(names.units.get(link.source), names.units.get(link.target)) for link in real}
        self._old_component_edges = {
            (names.renamed("component", source), names.renamed("component", target))
            for source, target in {pair for pair, _ in node_pairs("component", base.units, real)}
        }
        self._old_findings = {
            names.identity(each, True): each for each in reversed(base.findings) if not each.tangle
        }
        self._listed_cycles = {
            (each.level, edge.source, edge.target): each
            for each in reversed(head.findings)
            if each.tangle
            for edge in each.dependencies
        }

    def violations(self, budget: float | None) -> list[Violation]:
        found = [
            violation
            for tangle in self._head.tangles
            for violation in (
                self._unit_tangle(tangle) if tangle.level == "unit" else self._component_tangle(tangle)
            )
        ]
        for finding in self._head.findings:
            if not finding.tangle and (places := self._places_that_made(finding)):
                message = f"New {finding.smell.replace('-', ' ')}: {finding.elements[0]}. {finding.message}"
                found.append(Violation(finding.id, finding.smell, message, tuple(places[:_LOCATIONS])))
        growth = self._head.summary.atdi - self._base.summary.atdi
        if budget is not None and growth > budget and (places := self._grown_edges()):
            message = f"The debt index grew by {growth:,.1f}, past the budget of {budget:,g}."
            found.append(
                Violation(finding_id("atdi-budget"), "atdi-budget", message, tuple(places[:_LOCATIONS]))
            )
        return found

    def _component_tangle(self, tangle: Tangle) -> Iterator[Violation]:
        for edge in self._new_cyclic_edges(tangle):
            cycle = self._listed_cycles["component", edge.source, edge.target]
            message = f"New dependency {edge.source} → {edge.target} lies on a cycle of {some_of(cycle.elements, 6)}."
            yield Violation(
                finding_id("edge", edge.source, edge.target),
                "cyclic-dependency",
                message,
                tuple(_places([edge])),
            )

    def _unit_tangle(self, tangle: Tangle) -> Iterator[Violation]:
        """A new unit may join an old tangle: in a tangled system, hardly anything could be added otherwise."""
        was_in = {
            self._names.renamed("unit", name): each.id
            for each in self._base.tangles
            if each.level == "unit"
            for name in each.elements
        }
        existed = set(self._names.units.values())
        main = max(
            Counter(was_in[name] for name in tangle.elements if name in was_in).items(),
            key=lambda each: each[1],
            default=("", 0),
        )
        joined = [name for name in tangle.elements if name in existed and was_in.get(name) != main[0]]
        if main[1] > 1 and not joined:
            return
        edges = [
            edge
            for edge in self._new_cyclic_edges(tangle)
            if not was_in.get(edge.source, 0) == was_in.get(edge.target) == main[0]
        ]
        if edges := sorted(edges, key=lambda edge: edge.source not in joined and edge.target not in joined):
            what = (
                f"{some_of(joined)} joined a tangle of {len(tangle.elements):,}"
                if main[1] > 1
                else f"New tangle of {some_of(tangle.elements, 6)}"
            )
            message = f"{what}, through {some_of([f'{edge.source} → {edge.target}' for edge in edges])}."
            yield Violation(tangle.id, "cyclic-dependency", message, tuple(_places(edges)))

    def _new_cyclic_edges(self, tangle: Tangle) -> list[Edge]:
        edges = self._graphs[tangle.level].edges_among(tangle.elements)
        return [
            edge
            for edge in edges
            if self._is_new(edge, tangle.level)
            and (tangle.level, edge.source, edge.target) in self._listed_cycles
        ]

    def _is_new(self, edge: Edge, level: str) -> bool:
        """An edge that only a move or a rename made is not new."""
        if level == "component" and (edge.source, edge.target) in self._old_component_edges:
            return False
        return all((link.source, link.target) not in self._old_links for link in edge.links)

    def _places_that_made(self, finding: Finding) -> list[Location]:
        before = self._old_findings.get(self._names.identity(finding, False))
        if finding.criticality:
            return self._code_smell(finding, before) if finding.criticality == "high" else []
        if before:
            return []
        graph = self._graphs[finding.level]
        if finding.dependencies:
            edges = (graph.edges[each.source, each.target] for each in finding.dependencies)
            return _places(edge for edge in edges if self._is_new(edge, finding.level))
        return self._growth_of(finding)

    def _growth_of(self, god: Finding) -> list[Location]:
        was = {self._names.renamed("unit", unit.name): unit.loc for unit in self._base.units}
        grown = sorted(
            self._graphs["component"].nodes[god.elements[0]].units,
            key=lambda unit: was.get(unit.name, 0) - unit.loc,
        )
        grown = [unit for unit in grown if unit.loc > was.get(unit.name, 0)][:_LOCATIONS]
        return [
            Location(path, line)
            for unit in grown
            for path in unit.paths
            for line in self._names.added_lines(path)[:1]
        ]

    def _code_smell(self, finding: Finding, before: Finding | None) -> list[Location]:
        if before and before.criticality == "high":
            return []
        if before and not any(
            value > (before.measures or {}).get(name, 0)
            for name, value in (finding.measures or {}).items()
            if name != "limit"
        ):
            return []  # a threshold or the history moved, not the code
        if finding.smell == "shotgun-surgery" or (not before and self._was_renamed(finding)):
            return []
        path, span = finding.location.path, range(finding.location.line, (finding.end_line or 0) + 1)
        return [Location(path, line) for line in self._names.added_lines(path) if line in span]

    def _was_renamed(self, finding: Finding) -> bool:
        """Whether the same smell, about as large, vanished under another name or from another place."""
        present = {
            self._names.identity(each, False) for each in self._head.findings if each.smell == finding.smell
        }
        return any(
            each.smell == finding.smell and each.criticality == "high" and key not in present
            and abs((each.lines or 0) / (finding.lines or 1) - 1) <= _SAME_SIZE
            for key, each in self._old_findings.items()
        )  # fmt: skip

    def _grown_edges(self) -> list[Location]:
        """The added lines among those that make a smell."""
        units = self._names.units
        weights = {
            (units.get(link.source), units.get(link.target)): len(link.lines) for link in self._base.links
        }
        smelly = {
            (each.level, edge.source, edge.target)
            for each in self._head.findings
            for edge in each.dependencies
        }
        links: dict[Link, None] = {
            link: None
            for level, source, target in sorted(smelly)
            for link in self._graphs[level].edges[source, target].links
            if len(link.lines) > weights.get((link.source, link.target), 0)
        }
        places = [
            Location(link.path, line)
            for link in links
            for line in self._names.added_lines(link.path)
            if line in link.lines
        ]
        gods = [each for each in self._head.findings if each.smell == "god-component"]
        return places or [place for god in gods for place in self._growth_of(god)]


def _places(edges: Iterable[Edge]) -> list[Location]:
    links = [link for edge in edges for link in edge.links]
    places = (Location(link.path, line) for link in links for line in (*link.imports, *link.lines))
    return list(dict.fromkeys(places))[:_LOCATIONS]
