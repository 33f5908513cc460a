"""Times every interface of Paydown, and sets `analyze` beside its peers.

    python benchmarks/speed.py --pmd-rules pmd-design.xml JENKINS DJANGO LIBUV HONO

The peer of each project's language must be on PATH: PMD, pyscn, lizard or dependency-cruiser. Each project
is copied first, as some runs edit it.
"""

import argparse
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from speed_interfaces import interfaces
from speed_peers import beside_peer, floors, scaling, start_up
from timing import PAYDOWN, Bench, heading, row

import paydown
from paydown.models.benchmark import main_language

SECTIONS = {
    "peers": ("Run", "Paydown", "Peer", "Its cost", "Ratio"),
    "floors": ("Project", "Parsing alone", "`git log --raw` alone"),
    "scaling": ("Project", "All of it", "A tenth", "Ratio of time per line"),
    "interfaces": ("Project", "Interface", "Cold", "Warm"),
    "portfolio": ("Repositories", "One worker", "Two workers", "Speed-up"),
}


@dataclass
class Subject:
    folder: Path

    def __post_init__(self):
        self.analysis = paydown.analyze(self.folder, history=False, cache=False)
        self.language = main_language(self.analysis.units)
        units = [unit for unit in self.analysis.units if unit.language == self.language]
        self.paths = sorted({path for unit in units for path in unit.paths})
        self.largest = max(units, key=lambda unit: unit.loc).path
        self.has_history = (self.folder / ".git").exists()
        self.title = f"{self.folder.name} ({self.analysis.summary.loc:,} lines)"


def portfolio(bench, folders):
    outputs = set()

    def run(workers):
        bench.clear_cache()
        cost = bench.run([*PAYDOWN, "portfolio", *folders, "--format", "json", "--jobs", workers])
        outputs.add(bench.output())
        return cost

    one, two = bench.in_turns(lambda: run(1), lambda: run(2))
    if len(outputs) > 1:
        sys.exit("The number of workers changed the results.")
    row(len(folders), one, two, f"{one.seconds / two.seconds:.2f}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("projects", type=Path, nargs="+")
    parser.add_argument("--pmd-rules", type=Path, help="needed beside a Java project")
    parser.add_argument("--runs", type=int, default=3, help="the median of these is given")
    parser.add_argument("--only", choices=SECTIONS, action="append")
    arguments = parser.parse_args()
    sections = arguments.only or list(SECTIONS)
    rules = arguments.pmd_rules and arguments.pmd_rules.resolve()
    on_one = {
        "peers": lambda bench, subject: beside_peer(bench, subject, rules),
        "floors": floors,
        "scaling": scaling,
        "interfaces": interfaces,
    }
    for section in sections:
        heading(*SECTIONS[section])
        for folder in arguments.projects if section in on_one else [None]:
            with tempfile.TemporaryDirectory() as scratch:
                bench = Bench(Path(scratch), arguments.runs)
                if folder is None:
                    portfolio(bench, [each.resolve() for each in arguments.projects])
                    continue
                if section == "peers" and folder == arguments.projects[0]:
                    start_up(bench)
                subject = Subject(
                    shutil.copytree(folder, Path(scratch, "copy", folder.resolve().name), symlinks=True)
                )
                if section == "peers" and subject.language == "java" and not rules:
                    parser.error("a Java project needs --pmd-rules")
                on_one[section](bench, subject)


if __name__ == "__main__":
    main()
