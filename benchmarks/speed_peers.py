"""Paydown beside the peer of a project's language, in turns and on the same files."""

import itertools
import os
import re
import sys
import time

from timing import PAYDOWN, Cost, row

from paydown.core.workers import available_cores
from paydown.languages import load_language, suffix_of

_EDITS = itertools.count()


def start_up(bench):
    commands = [*PAYDOWN, "--help"], [sys.executable, "-c", "import argparse, json"]
    runs, bench.runs = bench.runs, 31
    _report(
        "`--help`",
        "Python's start",
        *bench.in_turns(*(lambda each=each: bench.run(each) for each in commands)),
    )
    bench.runs = runs


def beside_peer(bench, subject, pmd_rules):
    files = [str(subject.folder / path) for path in subject.paths]
    name, peer = _peer(bench, subject, files, pmd_rules)
    ours = [*PAYDOWN, subject.folder]

    def cold(*options):
        bench.clear_cache()
        return bench.run([*ours, *options])

    variants = {"cold, no history": ["--no-history"]} | ({"cold": []} if subject.has_history else {})
    *mine, theirs = bench.in_turns(*(lambda each=each: cold(*each) for each in variants.values()), peer)
    for label, cost in zip(variants, mine, strict=True):
        _report(f"{subject.title}, {label}", name, cost, theirs)
    if name != "PMD":
        return
    actions = [lambda: bench.run(ours), lambda: peer("--cache", "pmd.cache")]
    for action in actions:  # fills both caches
        action()
    _report(f"{subject.title}, unchanged", "PMD cached", *bench.in_turns(*actions))
    for kind in ("method", "class"):
        costs = bench.in_turns(*actions, before=lambda kind=kind: add_to_java(subject, kind))
        _report(f"{subject.title}, a new {kind}", "PMD cached", *costs)


def add_to_java(subject, kind):
    """To the largest file, which both tools then read."""
    file, number = subject.folder / subject.largest, next(_EDITS)
    head, brace, tail = file.read_text("utf-8").rpartition("}")
    addition = (
        f"int added{number}() {{ return hashCode(); }}" if kind == "method" else f"class Added{number} {{}}"
    )
    file.write_text(f"{head}\n{addition}\n{brace}{tail}", "utf-8")


def _peer(bench, subject, files, pmd_rules):
    if subject.language == "java":
        (bench.scratch / "files").write_text("\n".join(files))
        pmd = ["bash", "pmd", "check", "--file-list", "files", "-R", pmd_rules, "-t", available_cores()]
        pmd += ["--no-progress", "-f", "csv"]
        # PMD's status is not 0 when it has findings, or could not resolve one file's types.
        return "PMD", lambda *options: bench.run(
            [*pmd, *(options or ["--no-cache"])], succeeded=lambda status, output: output.count("\n") > 1
        )
    name, command = {
        "python": (
            "pyscn",
            ["pyscn", "analyze", "--json", "--no-open", "--select", "deps,complexity,cbo,lcom"],
        ),
        "cpp": ("lizard", ["lizard", "-i", "-1", "-t", available_cores()]),
        "typescript": (
            "dependency-cruiser",
            ["depcruise", "--no-config", "--ts-pre-compilation-deps", "-T", "json"],
        ),
    }[subject.language]
    return name, lambda: bench.run([*command, *(os.path.relpath(file, bench.scratch) for file in files)])


def _report(label, peer, ours, theirs):
    row(label, ours, peer, theirs, f"{ours.seconds / theirs.seconds:.2f}")


def floors(bench, subject):
    """What the parser and git take by themselves, on one core."""
    from tree_sitter import Parser

    language = load_language(subject.language)
    sources = [
        (language.flow(suffix_of(path)).grammar, (subject.folder / path).read_bytes())
        for path in subject.paths
    ]
    began = time.perf_counter()
    for grammar, content in sources:
        Parser(grammar).parse(content)
    parsing = Cost(time.perf_counter() - began, 0)
    log = ["git", "-C", subject.folder, "log", "--raw", "-M", "--no-merges"]
    row(subject.title, parsing, bench.run(log) if subject.has_history else "")


def scaling(bench, subject):
    """The tenth is every tenth folder, so that it has the same kinds of code."""
    folders = sorted({os.path.dirname(path) for path in subject.paths})[::10]
    tenth = bench.scratch / "tenth"
    for path in (path for path in subject.paths if os.path.dirname(path) in folders):
        (tenth / path).parent.mkdir(parents=True, exist_ok=True)
        (tenth / path).write_bytes((subject.folder / path).read_bytes())
    rates = []
    for folder in (subject.folder, tenth):
        (cost,) = bench.in_turns(
            lambda folder=folder: bench.run([*PAYDOWN, folder, "--no-history"]), before=bench.clear_cache
        )
        lines = int(re.search(r"([\d,]+)\s+code\s+lines", bench.output())[1].replace(",", ""))
        rates.append((lines, cost))
    (lines, cost), (few, small) = rates
    ratio = (cost.seconds / lines) / (small.seconds / few)
    row(subject.title, cost, f"{few:,} lines: {small}", f"{ratio:.2f}")
