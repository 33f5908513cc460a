"""Compares the plan's cuts, by lines, with igraph's exact optimum and with the usual greedy heuristic.

    python benchmarks/cut_plans.py REPOSITORY...

igraph is GPL, and is used only here, as an oracle.
"""

import sys
import time

import igraph

from paydown.engine.project import Project
from paydown.graph.model import Graph
from paydown.planning.cuts import cheapest_cut

SECONDS = {"component": 10, "unit": 18}
LARGE = 100


def main():
    print(
        "| Tangle | Size | Lines cut | Lower bound | Seconds | igraph | Greedy |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    for repository in sys.argv[1:]:
        analysis = Project(repository, history=False).analysis
        for tangle in (
            each for each in analysis.tangles if each.level == "component" or len(each.elements) > LARGE
        ):
            edges = Graph(tangle.level, analysis.units, analysis.links).edges_among(tangle.elements)
            weights = [edge.weight for edge in edges]
            began = time.perf_counter()
            ours = cheapest_cut(
                {(edge.source, edge.target): edge.weight for edge in edges}, SECONDS[tangle.level]
            )
            elapsed = time.perf_counter() - began
            oracle = igraph.Graph.TupleList([(edge.source, edge.target) for edge in edges], directed=True)
            greedy = sum(weights[index] for index in oracle.feedback_arc_set(weights, "eades"))
            exact = (
                sum(weights[index] for index in oracle.feedback_arc_set(weights, "ip"))
                if tangle.level == "component"
                else ""
            )
            cells = (
                f"{repository.rstrip('/').rpartition('/')[2]}, {tangle.level}",
                len(tangle.elements),
                ours.cost,
                ours.lower_bound,
            )
            print("|", " | ".join(map(str, (*cells, f"{elapsed:.1f}", exact, greedy))), "|", flush=True)


if __name__ == "__main__":
    main()
