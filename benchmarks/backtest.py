"""Ranks files at an old revision, and counts the next two years' fixes that touched the top 20.

    python benchmarks/backtest.py --dates 2019-01-01,2023-01-01 REPOSITORY...

The judge and the baselines use `git log` directly, not Paydown's reading of history.
"""

import argparse
import re
import subprocess
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from paydown.engine.project import Project

TOP = 20
FIX = re.compile(r"\b(?:fix(?:e[sd]|ing)?|bugs?|bugfix)\b", re.IGNORECASE)


def git(repository, *arguments):
    command = ["git", "-C", repository, "-c", "core.quotePath=false", *arguments]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=True).stdout


def revision_at(repository, day):
    return git(repository, "rev-list", "-1", "--first-parent", f"--before={day}T00:00Z", "HEAD").strip()


def commits(repository, revisions):
    """Each commit's subject and its (old path, new path) pairs, oldest first."""
    options = ("--no-merges", "--reverse", "--date-order", "-M", "--name-status", "--format=%x00%s")
    for entry in git(repository, "log", *options, revisions, "--", "*.java", "*.py").split("\0")[1:]:
        subject, *lines = entry.split("\n")
        yield subject, [(fields[1], fields[-1]) for line in lines if len(fields := line.split("\t")) > 1]


def later_fixes(repository, day, files):
    """Fix commits per file, under the names that the files had on that day."""
    original, fixes = {path: path for path in files}, Counter()
    span = f"{revision_at(repository, day)}..{revision_at(repository, day + timedelta(730))}"
    for subject, changes in commits(repository, span):
        for old, new in changes:
            if old in original:
                original[new] = original[old]
                fixes[original[old]] += bool(FIX.search(subject))
    return fixes


def last_years_changes(repository, day):
    counts = Counter()
    span = f"{revision_at(repository, day - timedelta(365))}..{revision_at(repository, day)}"
    for _, changes in commits(repository, span):
        for old, new in changes:
            counts[new] = counts.pop(old, 0) + 1
    return counts


def window(repository, day):
    """The share of later fix touches that each ranking's top files catch, and their number."""
    project = Project(repository, rev=revision_at(repository, day))
    sizes = {path: facts.loc for path, facts in project.code.files.items()}
    fixes, changes = later_fixes(repository, day, sizes), last_years_changes(repository, day)
    rankings = {
        "Paydown": [hotspot.path for hotspot in project.analysis.hotspots],
        "Changes × size": sorted(sizes, key=lambda path: -changes[path] * sizes[path]),
        "Size": sorted(sizes, key=lambda path: -sizes[path]),
        "Hindsight": sorted(sizes, key=lambda path: -fixes[path]),
    }
    return {
        name: sum(fixes[path] for path in order[:TOP]) / fixes.total() for name, order in rankings.items()
    }, fixes.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dates", default="2019-01-01,2023-01-01")
    parser.add_argument("repositories", type=Path, nargs="+")
    arguments = parser.parse_args()
    print("| Window | Fix touches | Paydown | Changes × size | Size | Hindsight |\n|---|--:|--:|--:|--:|--:|")
    sums, count = Counter(), 0
    for repository in arguments.repositories:
        for day in map(date.fromisoformat, arguments.dates.split(",")):
            shares, touches = window(repository, day)
            sums.update(shares)
            count += 1
            print(
                f"| {repository.name} {day} | {touches} |",
                *(f"{share:.1%} |" for share in shares.values()),
                flush=True,
            )
    print("| Mean | |", *(f"{total / count:.1%} |" for total in sums.values()))
    print(f"\nPaydown catches {sums['Paydown'] / sums['Changes × size']:.3f} times what changes × size does.")


if __name__ == "__main__":
    main()
