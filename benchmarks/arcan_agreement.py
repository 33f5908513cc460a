"""Compares Paydown's smells with Arcan's published output for the same commit.

python benchmarks/arcan_agreement.py REPOSITORY sitewhere-smells.csv sitewhere-components.csv
"""

import argparse
from collections import Counter
from pathlib import Path

from scipy.stats import spearmanr

import paydown
from paydown.architecture.unstable_dependency import instability
from paydown.graph.algorithms import page_rank
from paydown.graph.model import Graph
from paydown.training.severity import ARCAN_SMELLS, arcan_elements, arcan_level
from paydown.training.tables import read_rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("repository", "smells", "components"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    analysis = paydown.analyze(arguments.repository, history=False)
    graphs = {level: Graph(level, analysis.units, analysis.links) for level in ("unit", "component")}
    theirs = [(ARCAN_SMELLS[row["smellType"]], arcan_level(row), row) for row in read_rows(arguments.smells)]
    measured = {row["name"]: row for row in read_rows(arguments.components)}
    ours = [finding for finding in analysis.findings if finding.severity is not None]

    for level, graph in graphs.items():
        cyclic = {
            name
            for smell, at, row in theirs
            if (smell, at) == ("cyclic-dependency", level)
            for name in arcan_elements(row)
        }
        analysed = cyclic & graph.nodes.keys()
        found = analysed & {
            name for tangle in analysis.tangles if tangle.level == level for name in tangle.elements
        }
        print(f"{level}: {len(found)} of Arcan's {len(analysed)} cyclic elements are in our cycles")
        print(f"  missed: {sorted(analysed - found)}; not analysed: {sorted(cyclic - analysed)}")
        ranks = {name: rank for name, rank in page_rank(graph).items() if name in measured}
        rho = spearmanr(list(ranks.values()), [float(measured[name]["PageRank"]) for name in ranks])[0]
        print(f"  PageRank agrees with rho {rho:.3f}")

    print("\n| Smell | Level | Arcan | Paydown |\n|---|---|--:|--:|")
    counts = Counter((smell, level) for smell, level, _ in theirs), Counter((f.smell, f.level) for f in ours)
    for key in sorted(counts[0] | counts[1]):
        print(f"| {key[0]} | {key[1]} | {counts[0][key]} | {counts[1][key]} |")

    print()
    centres = {
        (smell, level, row["CentralComponent"]) for smell, level, row in theirs if row["CentralComponent"]
    }
    for key in sorted(centres ^ {(f.smell, f.level, f.elements[0]) for f in ours if not f.tangle}):
        smell, level, name = key
        graph, row = graphs[level], measured.get(name, {})
        facts = "not analysed"
        if name in graph.nodes:
            facts = f"in {len(graph.incoming[name])}, out {len(graph.outgoing[name])}"
            facts += f", instability {float(instability(graph, name)):.2f}"
        facts += f" (Arcan: in {row.get('FanIn')}, out {row.get('FanOut')})"
        print(f"only {'Arcan' if key in centres else 'Paydown'}: {smell} {name}: {facts}")


if __name__ == "__main__":
    main()
