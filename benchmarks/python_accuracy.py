"""Compares Paydown's Python import edges with grimp's.

python benchmarks/python_accuracy.py PACKAGE_DIR...
"""

import argparse
import sys
from pathlib import Path

import grimp
from scoring import precision_and_recall, unit_weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="list the differences")
    parser.add_argument("packages", type=Path, nargs="+")
    arguments = parser.parse_args()
    print("| Package | Edges | Precision | Recall |\n|---|--:|--:|--:|")
    for package in arguments.packages:
        sys.path.insert(0, str(package.resolve().parent))
        graph = grimp.build_graph(package.name, cache_dir=None)
        truth = {(a, b) for a in graph.modules for b in graph.find_modules_directly_imported_by(a) if a != b}
        # grimp skips folders without an __init__.py, so it cannot judge their modules.
        ours = {pair for pair in unit_weights(package) if graph.modules.issuperset(pair)}
        precision, recall = precision_and_recall(ours, truth)
        print(f"| {package.name} | {len(truth)} | {precision:.4f} | {recall:.4f} |")
        for pair in sorted(ours ^ truth) if arguments.show else ():
            print("    only", "ours" if pair in ours else "grimp's", *pair)


if __name__ == "__main__":
    main()
