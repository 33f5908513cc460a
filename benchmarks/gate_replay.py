"""Replays first-parent commits through the gate, then injects smells that it must catch on the right line.

python benchmarks/gate_replay.py [--commits 200] REPOSITORY...
"""

import argparse
import random
import subprocess
import tempfile
from pathlib import Path

from backtest import git

from paydown.engine.project import Project
from paydown.engine.tracking import check
from paydown.graph.algorithms import dependency_pairs, tangles
from paydown.graph.model import Graph


def replay(repository, count):
    commits, failed = git(repository, "rev-list", "--first-parent", f"-{count}", "HEAD").split(), 0
    for commit in commits:
        verdict = check(Project(repository, rev=commit), f"{commit}^")
        failed += not verdict.passed
        for found in verdict.violations:
            print(
                f"  {commit[:10]} {found.locations[0].path}:{found.locations[0].line} {found.message[:200]}",
                flush=True,
            )
    print(f"{repository.name}: {failed} of {len(commits)} commits fail")


def injections(analysis, generator):
    """Each is a unit and code to add to it: a dependency back on one of its users, or a very long method."""
    graph, units = Graph("unit", analysis.units, analysis.links), {unit.name: unit for unit in analysis.units}
    pairs = dependency_pairs(graph)
    tangled = {name for members in tangles(pairs) for name in members}
    plain = {
        name
        for name, unit in units.items()
        if unit.kind in ("class", "module") and "@" not in name and unit.loc
    }
    free = [
        (user, used)
        for user, used in pairs
        if used in plain - tangled and all(map(str.isidentifier, user.split(".")))
    ]
    for user, used in generator.sample(free, 6):
        yield units[used], f"{user} injected;" if units[used].language == "java" else f"import {user}"
    for name in generator.sample(sorted(plain), 4):
        if units[name].language == "java":
            body = "".join(f"for (int i{n} = 0; i{n} < x; i{n}++) if (x > {n}) x--;\n" for n in range(80))
            yield units[name], f"void injected(int x) {{\n{body}}}"
        else:
            yield (
                units[name],
                "def injected(x):\n"
                + "".join(f"    for i{n} in x:\n        if i{n}: x.pop()\n" for n in range(60)),
            )


def inject(repository):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-q", repository, folder], check=True)
        caught = tried = 0
        for unit, code in injections(Project(folder, history=False).analysis, random.Random(0)):
            file = Path(folder, unit.path)
            original = file.read_text("utf-8")
            head, brace, tail = original.rpartition("}") if unit.language == "java" else (original, "", "")
            file.write_text(f"{head}\n{code}\n{brace}{tail}", "utf-8")
            places = [found.locations[0] for found in check(Project(folder), "HEAD").violations]
            hit = any((place.path, place.line) == (unit.path, head.count("\n") + 2) for place in places)
            caught, tried = caught + hit, tried + 1
            if not hit:
                print(f"  missed in {unit.path}: {code[:60]!r}; got {places}")
            file.write_text(original, "utf-8")
        print(f"{repository.name}: {caught} of {tried} injected smells fail it, at the right line")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("repositories", type=Path, nargs="+")
    arguments = parser.parse_args()
    for repository in arguments.repositories:
        inject(repository)
        replay(repository, arguments.commits)


if __name__ == "__main__":
    main()
