"""Compares Paydown's Java edges and weights with the compiler's.

    python benchmarks/java_accuracy.py --oracle JavaUses.java DIR...

A folder with a module-info.java that is named like a JDK module is compiled as that module.
"""

import argparse
import csv
import subprocess
from pathlib import Path

from scoring import precision_and_recall, unit_weights


def compiler_weights(oracle, folder):
    is_jdk_module = folder.name.startswith(("java.", "jdk.")) and (folder / "module-info.java").exists()
    options = ["--patch-module", f"{folder.name}={folder}"] if is_jdk_module else []
    done = subprocess.run(["java", oracle, folder, *options], capture_output=True, text=True, check=True)
    rows = csv.DictReader(done.stdout.splitlines())
    return {(row["source"], row["target"]): int(row["weight"]) for row in rows}, done.stderr.splitlines()[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oracle", type=Path, required=True)
    parser.add_argument("--show", type=int, default=0, help="list this many of the largest differences")
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    print("| Sources | Edges | Precision | Recall | Weight error | Compiler |\n|---|--:|--:|--:|--:|---|")
    for folder in arguments.folders:
        truth, remark = compiler_weights(arguments.oracle, folder.resolve())
        ours = unit_weights(folder)
        precision, recall = precision_and_recall(ours, truth)
        errors = {pair: ours.get(pair, 0) - truth.get(pair, 0) for pair in ours.keys() | truth.keys()}
        error = sum(map(abs, errors.values())) / sum(truth.values())
        print(f"| {folder} | {len(truth)} | {precision:.4f} | {recall:.4f} | {error:.2%} | {remark} |")
        for pair in sorted(errors, key=lambda pair: (-abs(errors[pair]), pair))[: arguments.show]:
            print("   ", *pair, "ours", ours.get(pair, 0), "compiler", truth.get(pair, 0))


if __name__ == "__main__":
    main()
