"""Priority: one order over all findings, by how much harm they do to how much of the coming work."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from typing import TypeVar

from msgspec.structs import replace

from paydown.core.facts import FileFacts
from paydown.core.result import Criticality, Finding, Hotspot, Tangle
from paydown.graph.model import Edge, Graph, lines_by_path
from paydown.history.model import YEAR, History
from paydown.models.benchmark import lines_by_language
from paydown.ranking.interest import file_interest, maintenance

_HARM: dict[Criticality, float] = {"low": 1.0, "medium": 4.0, "high": 7.0}  # on severity's scale
_HARM_PER_POINT, _LEAST_HARM = 2.0, 0.25  # ratings of 1.5, 3 and 4.5 are those three grades
_LEAST_REST = 0.02

Item = TypeVar("Item", Finding, Tangle)


@dataclass(frozen=True)
class Ranked:
    findings: tuple[Finding, ...]
    tangles: tuple[Tangle, ...]
    hotspots: tuple[Hotspot, ...]


def priority(damage: float, interest: float) -> float:
    """100 for the worst harm on all of the code that will be worked on."""
    return round(damage * sqrt(interest), 4)


def by_priority(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(sorted(items, key=lambda item: (-item.priority, item.id)))


def rank(
    findings: Sequence[Finding],
    tangles: Sequence[Tangle],
    graphs: Mapping[str, Graph],
    files: Mapping[str, FileFacts],
    history: History | None,
) -> Ranked:
    interests = file_interest(files, history)
    per_line = {path: interest / max(1, files[path].loc) for path, interest in interests.items()}

    lines_in = lines_by_language(node.units[0] for node in graphs["unit"].nodes.values())

    def on_edges(edges: Iterable[Edge]) -> float:
        lines = lines_by_path([link for edge in edges for link in edge.links])
        return fsum([per_line[path] * len(numbers) for path, numbers in lines.items()])

    on_tangles = {
        tangle.id: (on_edges(graphs[tangle.level].edges_among(tangle.elements)), tangle) for tangle in tangles
    }

    def interest_of(finding: Finding) -> float:
        if finding.lines is not None:
            return finding.lines * per_line[finding.location.path]
        if finding.tangle:
            whole, tangle = on_tangles[finding.tangle]
            return whole * (finding.atdi_share or 0) / tangle.atdi_share
        graph = graphs[finding.level]
        if finding.dependencies:
            return on_edges(graph.edges[found.source, found.target] for found in finding.dependencies)
        # A large component hurts where its units are tied to each other. But one that is nearly all of its
        # language's code is a flat layout, and no place to start.
        component = graph.nodes[finding.elements[0]]
        ties = graphs["unit"].edges_among([unit.name for unit in component.units])
        rest = 1 - component.loc / lines_in[component.units[0].language]
        return max(rest, _LEAST_REST) * (
            on_edges(ties) + fsum(per_line[unit.path] for unit in component.units)
        )

    def ordered(scored: Iterable[tuple[Item, float]]) -> tuple[Item, ...]:
        items = (
            replace(
                item,
                priority=priority(harm(item), interest),
                interest=round(interest, 6) if history else None,
            )
            for item, interest in scored
        )
        return by_priority(items)

    return Ranked(
        ordered((finding, interest_of(finding)) for finding in findings),
        ordered((tangle, interest) for interest, tangle in on_tangles.values()),
        _hotspots(interests, history),
    )


def harm(item: Finding | Tangle) -> float:
    """On severity's scale. The team's judgement, where there is a model of it, goes first."""
    if isinstance(item, Tangle) or not item.criticality:
        return item.team_severity or item.severity or 0.0
    if item.team_rating is not None:
        return max(_LEAST_HARM, _HARM["medium"] + _HARM_PER_POINT * (item.team_rating - 3))
    if item.probabilities:
        return fsum(_HARM[grade] * probability for grade, probability in item.probabilities.items())
    return _HARM[item.criticality]


def _hotspots(interests: Mapping[str, float], history: History | None) -> tuple[Hotspot, ...]:
    """A file's harm, its size and branching, is already part of its expected fixes."""
    hotspots = []
    for path in sorted(interests, key=lambda path: (-interests[path], path)):
        score = priority(_HARM["high"], interests[path])
        if history is None:
            hotspots.append(Hotspot(path, score, None, None, None))
            continue
        recent = [commit for commit in maintenance(history, path) if commit.age <= YEAR]
        hotspots.append(
            Hotspot(path, score, round(interests[path], 6), len(recent), sum(commit.fix for commit in recent))
        )
    return tuple(hotspots)
