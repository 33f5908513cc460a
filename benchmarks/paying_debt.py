"""How often does removing one cyclic dependency lower the index?

python benchmarks/paying_debt.py [--trials N] REPOSITORY...
"""

import argparse
import random
from pathlib import Path

from paydown.architecture.assessment import assess
from paydown.engine.project import Project
from paydown.graph.model import Graph


def other_smells(assessment):
    return {finding.id for finding in assessment.findings if not finding.tangle}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100, help="per level; fewer if there are fewer edges")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("repositories", type=Path, nargs="+")
    arguments = parser.parse_args()
    print(
        "| Repository | Level | Trials | ATDI fell | Rose with a new smell | Largest rise |\n|---|---|--:|--:|--:|--:|"
    )
    for repository in arguments.repositories:
        code = Project(repository, history=False).code
        before = assess(code.units, code.links)
        for level in ("component", "unit"):
            graph = Graph(level, code.units, code.links)
            cyclic = [
                edge
                for found in before.tangles
                if found.level == level
                for edge in graph.edges_among(found.elements)
            ]
            changes, with_new_smell = [], 0
            for edge in random.Random(arguments.seed).sample(cyclic, min(arguments.trials, len(cyclic))):
                cut = set(edge.links)
                after = assess(code.units, [link for link in code.links if link not in cut])
                changes.append(after.atdi - before.atdi)
                with_new_smell += changes[-1] >= 0 and bool(other_smells(after) - other_smells(before))
            fell, rise = sum(change < 0 for change in changes), max(0, *changes) / before.atdi
            print(
                f"| {repository.name} | {level} | {len(changes)} | {fell} | {with_new_smell} | {rise:.2%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
